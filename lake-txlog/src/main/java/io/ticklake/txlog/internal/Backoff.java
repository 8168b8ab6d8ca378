package io.ticklake.txlog.internal;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Jittered pauses between attempts. They are measured in multiples of what an attempt takes, so they suit memory, a disk
 * and a bucket alike. The first retry is immediate: a writer that was merely behind has no one to make way for.
 */
public final class Backoff {
    private static final long MAX_PAUSE_NANOS = 2_000_000_000L;
    private static final int MAX_DOUBLINGS = 3;

    private long attemptStartNanos = System.nanoTime();
    private long quickestAttemptNanos = MAX_PAUSE_NANOS;
    private int failures;

    /** Call after each attempt that failed. */
    public void pause() {
        quickestAttemptNanos = Math.min(quickestAttemptNanos, System.nanoTime() - attemptStartNanos);
        if (failures > 0) {
            long ceiling = Math.min(MAX_PAUSE_NANOS, quickestAttemptNanos << Math.min(failures, MAX_DOUBLINGS));
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(ceiling + 1));
        }
        failures++;
        attemptStartNanos = System.nanoTime();
    }
}
