package io.ticklake.error;

/** Other writers' commits made this one impossible. Nothing was committed; redo the work on the latest version. */
public final class ConflictException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public ConflictException(String message) {
        super(message, null);
    }

    @Override
    public boolean isRetryable() {
        return true;
    }
}
