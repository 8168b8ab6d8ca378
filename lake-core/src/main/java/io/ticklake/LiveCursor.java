package io.ticklake;

/**
 * A cursor that replays what its tables hold and then waits for new ticks. Time never steps back, and a symbol keeps its id for
 * as long as the cursor is open. Only {@link #close()} may be called from another thread.
 */
public interface LiveCursor extends TickCursor {
    /**
     * Moves to the next tick, and waits for it if need be. It returns false once the cursor is closed, when the range of every
     * source has ended, or at the {@link Follow#idle idle limit}.
     *
     * @throws io.ticklake.error.CancelledException if the thread is interrupted
     * @throws io.ticklake.error.InvalidInputException at a {@link Revision} for which there is no listener
     */
    @Override
    boolean next();

    /** The place just after the last tick that was handed on. It stays available after the cursor has failed or been closed. */
    Position position();

    /** Frees the cursor's memory. From another thread, it leaves the current tick readable and makes {@link #next()} return false. */
    @Override
    void close();
}
