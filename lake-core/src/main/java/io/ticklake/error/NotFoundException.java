package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** A table, version, tag, file or stored object does not exist, or no longer does. */
public final class NotFoundException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    /** An error with no other cause. */
    public NotFoundException(String message) {
        super(message, null);
    }

    /** An error that another may have caused. */
    public NotFoundException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
