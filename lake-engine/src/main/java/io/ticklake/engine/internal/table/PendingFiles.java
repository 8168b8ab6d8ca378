package io.ticklake.engine.internal.table;

import io.ticklake.Commit;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.write.OrderedWriter;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.Backoff;
import io.ticklake.txlog.internal.Change;
import io.ticklake.txlog.internal.LogState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The files that an operation has written and not yet committed. Closing it deletes them, but never one that a commit
 * names or may yet name. Workers may call {@link #write} at once; the rest is for one thread.
 */
final class PendingFiles implements AutoCloseable {
    /** A plan that is overtaken this often is up against a writer that it will not outrun. */
    static final int MAX_PLANS = 25;

    private final TableFiles table;
    private final LogState begun;
    private final Instant started;
    private final Set<String> uncommitted = ConcurrentHashMap.newKeySet();

    PendingFiles(TableFiles table) {
        table.resources().requireOpen();
        this.table = table;
        begun = table.log().known();
        started = table.now();
    }

    /** Takes charge of new files. */
    List<FileEntry> adopt(List<FileEntry> files) {
        files.forEach(file -> uncommitted.add(file.path()));
        return files;
    }

    /** Copies a feed in replay order into new files with one arrival key, and closes it. */
    List<FileEntry> write(TableSpec spec, Feed rows, Arrival arrival, long memoryBytes) {
        try (rows;
                OrderedWriter writer = new OrderedWriter(table.target(spec), arrival, memoryBytes)) {
            writer.addAll(rows);
            return adopt(writer.finish());
        }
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
        // Given up first, so that not even an Error can make us delete what a commit names.
        List<String> sent = change.addedPaths();
        sent.forEach(uncommitted::remove);
        try {
            Commit commit = table.log().commit(change);
            if (commit.repeat()) {
                uncommitted.addAll(sent);
            }
            return commit;
        } catch (TickLakeException e) {
            if (!(e instanceof UnknownOutcomeException)) {
                uncommitted.addAll(sent);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        table.target(begun.spec()).discard(List.copyOf(uncommitted));
        uncommitted.clear();
    }
}
