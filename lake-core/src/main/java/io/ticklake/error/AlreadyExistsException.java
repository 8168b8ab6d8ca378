package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** The name is taken. Nothing was changed. */
public final class AlreadyExistsException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public AlreadyExistsException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public AlreadyExistsException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
