package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** A stored file is damaged or breaks its format. */
public final class CorruptDataException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public CorruptDataException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public CorruptDataException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
