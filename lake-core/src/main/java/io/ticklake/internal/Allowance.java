package io.ticklake.internal;

import io.ticklake.error.MemoryBudgetException;

/**
 * Caps what a parser allocates for lengths read from untrusted input. A small, valid file can expand to gigabytes, so the cap
 * is a fraction of the heap and not a fixed size. Not thread-safe.
 */
public final class Allowance {
    private static final int HEAP_DIVISOR = 3;
    private static final long BYTES = Runtime.getRuntime().maxMemory() / HEAP_DIVISOR;

    private final String subject;
    private long taken;

    /** The subject, such as "its footer", starts the message of a refusal. */
    public Allowance(String subject) {
        this.subject = subject;
    }

    /** Counts bytes that are about to be allocated, or throws a {@link MemoryBudgetException}. */
    public void take(long bytes) {
        taken += bytes;
        if (taken > BYTES) {
            throw new MemoryBudgetException(subject + " would take " + (taken >> 20) + " MiB or more, and may have a"
                    + " third of the heap, " + (BYTES >> 20) + " MiB; if the input is sound, raise the heap with -Xmx");
        }
    }
}
