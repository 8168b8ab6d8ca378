package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** The name is taken. Nothing was changed. */
public final class AlreadyExistsException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    public AlreadyExistsException(String message) {
        super(message, null);
    }

    public AlreadyExistsException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
