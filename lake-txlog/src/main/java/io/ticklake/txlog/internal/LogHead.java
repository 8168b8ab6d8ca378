package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnknownOutcomeException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The newest state that this process has seen, and whether the log still holds it. Thread-safe.
 *
 * <p>TickLake never deletes a commit, so a free version number means that nothing is newer. Others can break that: the
 * folder may be deleted or put back from a copy, and another engine may clean up old commits. All of these show in the
 * commit that made our state, which is then gone or has another id. So it is read again before each commit, and once a
 * minute by readers.
 */
final class LogHead {
    private static final long RECHECK_MILLIS = 60_000;

    private final LogFolder folder;
    private final LogReader reader;
    private final Clock clock;
    private final AtomicReference<LogState> newest;

    /** Why the states that we have seen are no longer the table's. Once it is set, everything fails. */
    private volatile @Nullable String lost;

    /** Set while the commit after the newest state cannot be read. */
    private volatile @Nullable CorruptDataException damage;

    private volatile long checkedAtMillis;

    LogHead(LogFolder folder, Clock clock, LogState state, @Nullable CorruptDataException damage) {
        this.folder = folder;
        this.clock = clock;
        this.damage = damage;
        reader = new LogReader(folder);
        newest = new AtomicReference<>(state);
        checkedAtMillis = clock.millis();
    }

    /** The newest state seen so far. That takes no request, unless the last look found damage, which may have been mended. */
    LogState known() {
        return damage == null ? lastSound() : latest();
    }

    LogState latest() {
        LogState readable = latestReadable();
        damage().ifPresent(error -> {
            throw error;
        });
        return readable;
    }

    /** The latest state or, if a damaged commit hides that, the last before the damage. */
    LogState latestReadable() {
        LogState known = lastSound();
        try {
            Optional<LogEntry> next = folder.findCommit(known.version() + 1);
            boolean inDoubt =
                    damage != null || next.map(commit -> !commit.follows(known)).orElseGet(this::isCheckDue);
            // After damage, a missing commit may be a gap and not the end, which only a listing shows.
            if ((inDoubt && !canBuildOn(known)) || damage != null) {
                advanceTo(reader.relist(known));
            } else if (next.isPresent()) {
                advanceTo(reader.refresh(known, next.get()));
            }
            damage = null;
        } catch (CorruptDataException e) {
            long damaged = DamagedCommit.versionOf(e);
            if (damaged - 1 > known.version()) {
                advanceTo(reader.at(damaged - 1));
            }
            damage = e;
        }
        return lastSound();
    }

    /** The newest state seen so far if the log still holds it, and otherwise the latest. */
    LogState confirmed() {
        LogState known = known();
        try {
            if (!canBuildOn(known)) {
                advanceTo(reader.relist(known));
                return lastSound();
            }
            return known;
        } catch (CorruptDataException e) {
            throw DamagedCommit.blocking(e);
        }
    }

    /** Makes the next read check that the log still holds our state. */
    void doubt() {
        checkedAtMillis = clock.millis() - RECHECK_MILLIS;
    }

    /** For a reader that follows the log by itself. */
    void confirmIfDue() {
        if (isCheckDue()) {
            confirmed();
        }
    }

    /** The error that {@link #latest} throws for a damaged commit, if the last look at the log found one. */
    Optional<CorruptDataException> damage() {
        return Optional.ofNullable(damage).map(DamagedCommit::blocking);
    }

    LogState advanceTo(LogState state) {
        return newest.accumulateAndGet(state, (old, next) -> next.version() > old.version() ? next : old);
    }

    /**
     * Whether readers will come across a commit that we have just put, if the log may have changed since its parent was
     * confirmed. If it only took the number of one that had been cleaned up, or follows something else, it is taken back.
     *
     * @throws UnknownOutcomeException if the log does not tell
     */
    boolean isReachable(LogEntry ours, LogState parent) {
        RuntimeException failure = null;
        try {
            Optional<LogEntry> stored = folder.findCommit(parent.version());
            if (stored.isPresent() && stored.get().id().equals(parent.commitId())) {
                return true;
            }
            List<LogFile> files = folder.list(parent.version(), Long.MAX_VALUE).stream()
                    .filter(file -> !file.isBundle())
                    .toList();
            if (stored.isEmpty() && hasNoGap(files, ours.version())) {
                return true;
            }
            boolean isLast = !files.isEmpty() && files.get(files.size() - 1).version() == ours.version();
            boolean stillThere = folder.findCommit(ours.version())
                    .filter(commit -> commit.id().equals(ours.id()))
                    .isPresent();
            if (stillThere && (isLast || wasCheckpointedBefore(files, ours.version()))) {
                folder.store().delete(List.of(folder.commitKey(ours.version())), folder.meter());
                return false;
            }
        } catch (RuntimeException e) {
            failure = e;
        }
        throw new UnknownOutcomeException(
                "Version " + ours.version() + " of " + folder.location() + " was written, but the log does not show"
                        + " that readers will see it. Its files are kept; check the table, or repeat the write under the same batch id",
                failure);
    }

    /** The newest state seen so far, whatever follows it. It makes no request. */
    LogState lastSound() {
        LogState state = requireNonNull(newest.get());
        String why = state.definition().isDropped() ? "was dropped after it was opened" : lost;
        if (why != null) {
            throw new NotFoundException("Table " + folder.location() + " " + why);
        }
        return state;
    }

    private boolean isCheckDue() {
        return Math.abs(clock.millis() - checkedAtMillis) >= RECHECK_MILLIS;
    }

    /**
     * Whether the version after a state is the place to look for the next commit. It is not if another engine has cleaned
     * up that part of the log.
     *
     * @throws NotFoundException if the log has another history now, or none
     */
    private boolean canBuildOn(LogState state) {
        boolean movedOn = false;
        if (!isStored(state)) {
            // Without the commit, a listing tells: either the log has moved on, or a checkpoint stands in for it.
            movedOn = folder.first(state.version() + 1).isPresent();
            if (!movedOn && folder.first(state.version()).isEmpty()) {
                throw lose(state);
            }
            // What was listed may be another history that has just grown this far.
            movedOn &= !isStored(state);
        }
        checkedAtMillis = clock.millis();
        return !movedOn;
    }

    /** Whether the commit that made a state is in the log. Another commit in its place is an error. */
    private boolean isStored(LogState state) {
        Optional<LogEntry> stored = state.commitId() == null ? Optional.empty() : folder.findCommit(state.version());
        if (stored.isPresent() && !stored.get().id().equals(state.commitId())) {
            throw lose(state);
        }
        return stored.isPresent();
    }

    private NotFoundException lose(LogState state) {
        lost = folder.first(0).isEmpty()
                ? "was deleted after it was opened; if it has been made anew, open it again"
                : "no longer has the version " + state.version()
                        + " that this program saw: its folder was deleted and made"
                        + " anew, or put back from a copy. Open the table again";
        return new NotFoundException("Table " + folder.location() + " " + lost);
    }

    /** Whether our version has a predecessor, and commits lead from it to the newest. */
    private static boolean hasNoGap(List<LogFile> files, long version) {
        long commits = files.stream()
                .filter(file -> file.isCommit() && file.version() >= version)
                .count();
        return commits > 0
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
