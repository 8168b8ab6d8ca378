package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** A stored file is damaged or breaks its format. */
public final class CorruptDataException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    public CorruptDataException(String message) {
        super(message, null);
    }

    public CorruptDataException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
