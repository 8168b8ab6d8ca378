package io.ticklake.engine.internal.work;

import io.ticklake.error.MemoryBudgetException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that a lake's operations share. Each asks for what it cannot work without, and for more only while there is
 * some left. The first is granted even when others hold the rest: waiting could deadlock a thread that has two cursors
 * open, and failing would make one query's fate depend on another's timing. Only where the heap itself would not
 * hold it is it refused. Thread-safe.
 */
public final class MemoryBudget {
    /** The most that a lake counts on; the rest is for the program and the garbage collector. */
    static final long HEAP_BYTES = Runtime.getRuntime().maxMemory() / 10 * 7;

    private final long lakeBytes;
    private final long totalBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    MemoryBudget(long lakeBytes, long cacheBytes) {
        this.lakeBytes = lakeBytes;
        this.totalBytes = lakeBytes - cacheBytes;
    }

    /** What an operation that starts now should plan for: all that is free, and never less than a sixteenth. */
    public long planningBytes() {
        return Math.max(totalBytes - usedBytes.get(), totalBytes / 16);
    }

    public long usedBytes() {
        return usedBytes.get();
    }

    /** Throws if a need is beyond the whole budget; {@code purpose} completes "… needs". */
    public void requireFits(long bytes, String purpose) {
        if (bytes > totalBytes) {
            long neededMebibytes = (long) Math.ceil((double) bytes / totalBytes * lakeBytes / (1 << 20));
            throw new MemoryBudgetException(
                    purpose + " needs a memory budget of at least " + neededMebibytes + " MiB, and the lake has "
                            + (lakeBytes >> 20) + " MiB; raise it with LakeOptions.memoryBytes or --memory"
                            + (neededMebibytes > HEAP_BYTES >> 20 ? ", and the heap with -Xmx" : ""));
        }
    }

    /** The share of one query or write, which closes it. */
    public Grant grant(String name) {
        return new Grant(this, null, name);
    }

    public Reservation reservation() {
        return new Reservation();
    }

    /** The bytes that one buffer or worker holds. Not thread-safe. */
    public final class Reservation implements AutoCloseable {
        private long bytes;

        private Reservation() {}

        /** Holds at least this much, whatever is left of the budget. */
        public void require(long wanted, String purpose) {
            requireFits(wanted, purpose);
            long together = usedBytes.get() + wanted - bytes + lakeBytes - totalBytes;
            if (wanted > bytes && together > HEAP_BYTES) {
                throw new MemoryBudgetException(
                        purpose + " would bring the lake's open reads and writes to " + ((together >> 20) + 1)
                                + " MiB, which the heap cannot hold; have fewer open at once, or raise the heap with -Xmx",
                        /* retryable= */ true);
            }
            set(Math.max(bytes, wanted));
        }

        /** Holds at least this much if the budget allows, and says whether it does. */
        public boolean tryGrowTo(long wanted) {
            long more = wanted - bytes;
            if (more > 0
                    && usedBytes.getAndUpdate(used -> used + more <= totalBytes ? used + more : used) + more
                            > totalBytes) {
                return false;
            }
            bytes = Math.max(bytes, wanted);
            return true;
        }

        @Override
        public void close() {
            set(0);
        }

        private void set(long held) {
            usedBytes.addAndGet(held - bytes);
            bytes = held;
        }
    }
}
