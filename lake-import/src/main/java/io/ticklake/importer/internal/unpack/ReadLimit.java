package io.ticklake.importer.internal.unpack;

import io.ticklake.error.TickLakeException;
import java.util.function.Supplier;

/** Caps how much a library may read while it parses a header, since it keeps all of that in memory. */
final class ReadLimit implements Tap.Listener {
    private final long maxBytes;
    private final Supplier<TickLakeException> refusal;
    private long left;

    /** It starts out in force. */
    ReadLimit(long maxBytes, Supplier<TickLakeException> refusal) {
        this.maxBytes = maxBytes;
        this.refusal = refusal;
        this.left = maxBytes;
    }

    void restart() {
        left = maxBytes;
    }

    void lift() {
        left = Long.MAX_VALUE;
    }

    void count(long bytes) {
        left -= bytes;
        if (left < 0) {
            throw refusal.get();
        }
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        count(length);
    }
}
