package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** The work cannot be done within the lake's memory budget. The message says how much it needs, as far as that is known. */
public final class MemoryBudgetException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    private final boolean retryable;

    /** An error with no other cause. */
    public MemoryBudgetException(String message) {
        this(message, false);
    }

    /** An error that is {@code retryable} if the work would fit once other work has ended. */
    public MemoryBudgetException(String message, boolean retryable) {
        super(message, null);
        this.retryable = retryable;
    }

    /** An error that another may have caused. */
    public MemoryBudgetException(String message, @Nullable Throwable cause) {
        super(message, cause);
        retryable = false;
    }

    @Override
    public boolean isRetryable() {
        return retryable;
    }
}
