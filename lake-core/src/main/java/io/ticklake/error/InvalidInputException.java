package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** An argument, filter, schema or value is wrong. Nothing was committed. */
public final class InvalidInputException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public InvalidInputException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public InvalidInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
