package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/**
 * The root of TickLake's errors. The message names the object, the bad value and, where there is one, the remedy. It is
 * for people and may be reworded: programs go by the type, of which there may come more.
 */
public abstract class TickLakeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TickLakeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Whether nothing was changed and the same call may succeed later. */
    public boolean isRetryable() {
        return false;
    }
}
