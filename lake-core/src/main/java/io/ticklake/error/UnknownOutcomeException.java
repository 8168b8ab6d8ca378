package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** A commit was sent and may yet land. Its files are kept: check the history before writing again. */
public final class UnknownOutcomeException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public UnknownOutcomeException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public UnknownOutcomeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
