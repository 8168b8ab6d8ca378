package io.ticklake.error;

import org.jspecify.annotations.Nullable;

/** A table, version or stored object does not exist. */
public final class NotFoundException extends TickLakeException {
    private static final long serialVersionUID = 1L;

    public NotFoundException(String message) {
        super(message, null);
    }

    public NotFoundException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
