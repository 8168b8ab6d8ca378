package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.txlog.internal.action.Metadata;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The newest state that this process has seen. Thread-safe.
 *
 * <p>TickLake never deletes a commit, so a free version number means that nothing is newer. Another engine may clean up
 * old commits, though, and that frees their numbers again. Clean-up takes the oldest first: while version 0 is there,
 * none has happened, and once it is gone only a listing can be trusted. Version 0 also shows whether the folder was
 * deleted and now holds another table.
 */
final class LogHead {
    private static final long RECHECK_MILLIS = 60_000;

    private final LogFolder folder;
    private final LogReader reader;
    private final Clock clock;
    private final AtomicReference<LogState> newest;
    private final String tableId;
    private final long openedVersionMillis;
    private volatile boolean cleanedUp;
    private volatile boolean deleted;
    private volatile long checkedAtMillis;

    LogHead(LogFolder folder, Clock clock, LogState state) {
        this.folder = folder;
        this.clock = clock;
        reader = new LogReader(folder);
        newest = new AtomicReference<>(state);
        tableId = state.tableId();
        openedVersionMillis = state.timeMillis();
        checkedAtMillis = clock.millis();
    }

    LogState known() {
        if (deleted) {
            throw new NotFoundException("Table " + folder.location()
                    + " was deleted after it was opened; if it has been made anew, open it again");
        }
        return requireNonNull(newest.get());
    }

    LogState latest() {
        if (Math.abs(clock.millis() - checkedAtMillis) >= RECHECK_MILLIS) {
            checkFirstCommit();
        }
        return advanceTo(cleanedUp ? reader.relist(known()) : reader.refresh(known()));
    }

    LogState advanceTo(LogState state) {
        return newest.accumulateAndGet(state, (old, next) -> next.version() > old.version() ? next : old);
    }

    /**
     * Whether readers will come across the commit that we have just put. If it only took the number of one that had been
     * cleaned up, or follows nothing because the table was deleted, it is taken back.
     *
     * @throws UnknownOutcomeException if the log does not tell
     */
    boolean isReachable(long version) {
        RuntimeException failure = null;
        try {
            checkFirstCommit();
            if (!cleanedUp && !deleted) {
                return true;
            }
            List<LogFile> files = folder.list(version - 1, Long.MAX_VALUE);
            boolean alone = files.size() == 1 && files.get(0).version() == version;
            if (hasNoGap(files, version) && !deleted) {
                return true;
            } else if (alone || (!deleted && wasCheckpointedBefore(files, version))) {
                deleted = alone;
                folder.store().delete(List.of(folder.commitKey(version)), folder.meter());
                return false;
            }
        } catch (RuntimeException e) {
            if (!cleanedUp && !deleted) {
                return true;
            }
            failure = e;
        }
        throw new UnknownOutcomeException(
                "Something else has deleted entries from the log of " + folder.location()
                        + ", so readers may never see version " + version
                        + ". Its files are kept; check the table, or repeat the write under the same batch id",
                failure);
    }

    private void checkFirstCommit() {
        try {
            Optional<LogEntry> first = folder.findCommit(0);
            if (first.isEmpty()) {
                cleanedUp = true;
            } else if (beginsAnotherTable(first.get())) {
                deleted = true;
            }
        } catch (CorruptDataException e) {
            // It is there, and checkpoints stand in for it.
        }
        checkedAtMillis = clock.millis();
    }

    /** The id alone does not tell, since some engines give a table a new one when they change its schema. */
    private boolean beginsAnotherTable(LogEntry first) {
        return first.timeMillis() >= openedVersionMillis
                && first.all(Metadata.class).anyMatch(metadata -> !metadata.id().equals(tableId));
    }

    /** Whether our version has a predecessor, and commits lead from it to the newest. */
    private static boolean hasNoGap(List<LogFile> files, long version) {
        long commits = files.stream()
                .filter(file -> file.isCommit() && file.version() >= version)
                .count();
        return !files.isEmpty()
                && files.get(0).version() == version - 1
                && files.get(files.size() - 1).version() == version + commits - 1;
    }

    /** A checkpoint at or after our version that is older than our commit cannot hold it. */
    private static boolean wasCheckpointedBefore(List<LogFile> files, long version) {
        return files.stream()
                .filter(ours -> ours.isCommit() && ours.version() == version)
                .anyMatch(ours -> files.stream()
                        .anyMatch(file -> !file.isCommit()
                                && file.version() >= version
                                && file.object()
                                        .modified()
                                        .isBefore(ours.object().modified())));
    }
}
