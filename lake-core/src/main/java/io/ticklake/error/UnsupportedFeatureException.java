package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** A table, file or store needs a feature that this version of TickLake lacks. */
public final class UnsupportedFeatureException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public UnsupportedFeatureException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public UnsupportedFeatureException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
