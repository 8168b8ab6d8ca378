package io.ticklake.engine.internal.work;

/** For work that must finish although its thread has been interrupted, such as cleaning up after a cancelled write. */
public final class Interrupts {
    private Interrupts() {}

    /** Runs the work with the thread's interrupt status cleared, and sets it again afterwards. */
    public static void deferDuring(Runnable work) {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
