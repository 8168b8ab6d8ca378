package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** The work cannot be done within the lake's memory budget. The message says how much it needs. */
public final class MemoryBudgetException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public MemoryBudgetException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public MemoryBudgetException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
