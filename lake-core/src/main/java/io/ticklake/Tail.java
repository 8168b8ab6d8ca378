package io.ticklake;

import java.time.Duration;
import java.util.Optional;

/** Follows a table's commits in order. It holds nothing open. Not thread-safe. */
public interface Tail {
    /**
     * A commit that changed the table's rows.
     *
     * @param newTicks the ticks that it added, which may be older than ticks seen before
     * @param corrected whether it also removed or brought back earlier ticks, by a delete, replace or restore. Whatever
     *     was computed from those is out of date.
     */
    record Update(Commit commit, Scan newTicks, boolean corrected) {}

    /** The next update, if it has been committed. Compactions, tags and other commits that keep the rows are passed over. */
    Optional<Update> poll();

    /**
     * Waits up to a time for the next update, asking the store at growing intervals of up to a second.
     *
     * @throws InterruptedException if the thread is interrupted while it waits
     */
    Optional<Update> poll(Duration timeout) throws InterruptedException;

    /** The version that comes next: where to start a new tail after a restart. */
    long nextVersion();
}
