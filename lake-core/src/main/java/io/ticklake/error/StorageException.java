package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** The store or the temporary folder failed or refused a request. Nothing was committed. */
public final class StorageException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    private final boolean retryable;

    /** An error that is {@code retryable} if the same request may succeed later, as after throttling. */
    public StorageException(String message, boolean retryable, @Nullable Throwable cause) {
        super(message, cause);
        this.retryable = retryable;
    }

    @Override
    public boolean isRetryable() {
        return retryable;
    }
}
