package io.ticklake.error;

/** The thread was interrupted, so its read or write stopped. Nothing was committed, and the thread is still interrupted. */
public final class CancelledException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public CancelledException(String message) {
        super(message, null);
    }

    @Override
    public boolean isRetryable() {
        return true;
    }
}
