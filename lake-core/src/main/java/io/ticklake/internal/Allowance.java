package io.ticklake.internal;

import io.ticklake.error.MemoryBudgetException;

/**
 * The memory that one parser may take on its input's word. A few sound bytes can stand for gigabytes, so no fixed limit
 * both admits all that other writers make and protects a small heap. Not thread-safe.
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
