package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** An argument, filter, schema or value is wrong. Nothing was committed. */
public final class InvalidInputException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    public InvalidInputException(String message) {
        super(message, null);
    }

    public InvalidInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
