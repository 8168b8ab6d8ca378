package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.UnknownOutcomeException;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The newest state that this process has seen. Thread-safe.
 *
 * <p>TickLake never deletes a commit, so a free version number means that nothing is newer. Another engine may clean up
 * old commits, though, and that frees their numbers again. Clean-up takes the oldest first: while version 0 is there,
 * none has happened, and once it is gone only a listing can be trusted.
 */
final class LogHead {
    private static final long RECHECK_MILLIS = 60_000;

    private final LogFolder folder;
    private final LogReader reader;
    private final Clock clock;
    private final AtomicReference<LogState> newest;
    private volatile boolean cleanedUp;
    private volatile long checkedAtMillis;

    LogHead(LogFolder folder, Clock clock, LogState state) {
        this.folder = folder;
        this.clock = clock;
        reader = new LogReader(folder);
        newest = new AtomicReference<>(state);
        checkedAtMillis = clock.millis();
    }

    LogState known() {
        return requireNonNull(newest.get());
    }

    LogState latest() {
        if (Math.abs(clock.millis() - checkedAtMillis) >= RECHECK_MILLIS) {
            checkForCleanUp();
        }
        return advanceTo(cleanedUp ? reader.relist(known()) : reader.refresh(known()));
    }

    LogState advanceTo(LogState state) {
        return newest.accumulateAndGet(state, (old, next) -> next.version() > old.version() ? next : old);
    }

    /**
     * Whether readers will come across the commit that we have just put. If it only took the number of one that had been
     * cleaned up, it is taken back.
     *
     * @throws UnknownOutcomeException if the log does not tell
     */
    boolean isReachable(long version) {
        RuntimeException failure = null;
        try {
            checkForCleanUp();
            if (!cleanedUp) {
                return true;
            }
            List<LogFile> files = folder.list(version - 1, Long.MAX_VALUE);
            if (hasNoGap(files, version)) {
                return true;
            } else if (wasCheckpointedBefore(files, version)) {
                folder.store().delete(List.of(folder.commitKey(version)), folder.meter());
                return false;
            }
        } catch (RuntimeException e) {
            if (!cleanedUp) {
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

    private void checkForCleanUp() {
        if (!cleanedUp) {
            cleanedUp = !folder.hasCommit(0);
            checkedAtMillis = clock.millis();
        }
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
