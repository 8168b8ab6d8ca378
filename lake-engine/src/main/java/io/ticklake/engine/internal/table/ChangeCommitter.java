package io.ticklake.engine.internal.table;

import io.ticklake.Commit;
import io.ticklake.error.CancelledException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.txlog.internal.Backoff;
import io.ticklake.txlog.internal.Change;
import io.ticklake.txlog.internal.LogState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Commits one operation's change, and plans it again if another writer overtakes it. Not thread-safe. */
final class ChangeCommitter {
    /** How often to plan a change before giving up. By then another writer is committing faster than we can plan. */
    static final int MAX_PLANS = 25;

    private final TableFiles table;
    private final PendingFiles pending;
    private final LogState begun;
    private final Instant started;

    /** Marks the beginning of the operation, whose new files are {@code pending}. */
    ChangeCommitter(TableFiles table, PendingFiles pending) {
        this.table = table;
        this.pending = pending;
        begun = table.log().known();
        started = table.now();
    }

    /** An empty change on a state, whose deadline runs from when the operation began. */
    Change change(LogState base) {
        return new Change(begun, started, base);
    }

    /**
     * Plans a change on the latest state and commits it. If others change the files that it rests on first, it is planned
     * again, up to {@code maxPlans} times in all.
     */
    Optional<Commit> planAndCommit(int maxPlans, Function<LogState, Optional<Change>> planner) {
        Backoff backoff = new Backoff();
        for (int plans = 1; ; plans++) {
            LogState state = table.log().latest();
            Optional<Change> change = Optional.empty();
            try {
                state.requireWritable();
                change = planner.apply(state);
                return change.map(this::commit);
            } catch (ConflictException e) {
                if (plans == maxPlans
                        || change.isEmpty()
                        || !change.get().isOvertakenIn(table.log().known())) {
                    throw e;
                }
            } catch (NotFoundException e) {
                // A file that we were reading may have been replaced, and vacuumed at once.
                if (plans == maxPlans
                        || state.filesNotIn(table.log().latestConfirmed()).isEmpty()) {
                    throw e;
                }
            }
            backoff.pause();
        }
    }

    Commit commit(Change change) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancelledException("The commit to " + table.name() + " was interrupted before it began");
        }
        // Released first, so that not even an Error can make us delete what a commit names.
        List<String> sent = change.addedPaths();
        pending.release(sent);
        try {
            Commit commit = table.log().commit(change);
            if (commit.repeat()) {
                pending.adoptPaths(sent);
            }
            return commit;
        } catch (TickLakeException e) {
            if (!(e instanceof UnknownOutcomeException)) {
                pending.adoptPaths(sent);
            }
            throw e;
        }
    }
}
