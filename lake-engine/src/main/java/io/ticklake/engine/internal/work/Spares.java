package io.ticklake.engine.internal.work;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;

/**
 * Large buffers that one read has finished with, for the next: a parameter sweep then allocates them once, not once for each
 * run. The oldest go when there are too many, and all when the heap runs short. Thread-safe.
 */
public final class Spares {
    /** Smaller buffers cost less to allocate than to find. */
    private static final long MIN_BYTES = 16 << 10;

    private record Spare(Object shape, SoftReference<Object> buffer, long bytes) {}

    private final long maxBytes;
    private final Deque<Spare> newestFirst = new ArrayDeque<>();
    private long heldBytes;

    Spares(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** A buffer of up to {@code atMostBytes} that was given with an equal shape, if there is one. */
    public synchronized <T> Optional<T> take(Object shape, Class<T> type, long atMostBytes) {
        for (Iterator<Spare> spares = newestFirst.iterator(); spares.hasNext(); ) {
            Spare spare = spares.next();
            if (spare.shape.equals(shape) && spare.bytes <= atMostBytes) {
                spares.remove();
                heldBytes -= spare.bytes;
                return Optional.ofNullable(type.cast(spare.buffer.get()));
            }
        }
        return Optional.empty();
    }

    /** Takes over a buffer, which the caller must not touch again. */
    public synchronized void give(Object shape, Object buffer, long bytes) {
        if (bytes >= MIN_BYTES) {
            newestFirst.addFirst(new Spare(shape, new SoftReference<>(buffer), bytes));
            heldBytes += bytes;
        }
        while (heldBytes > maxBytes) {
            heldBytes -= newestFirst.removeLast().bytes;
        }
    }
}
