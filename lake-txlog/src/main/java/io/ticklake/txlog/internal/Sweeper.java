package io.ticklake.txlog.internal;

import io.ticklake.Vacuum;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.internal.Durations;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.Remarks;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Vacuum. The order of its steps is what makes it safe beside writers:
 *
 * <ol>
 *   <li><b>List</b> the table. A file written later cannot be deleted by this run.
 *   <li><b>Commit</b> the horizon, even if it has not moved. A tag, restore or stalled write that was checked before
 *       this commit now loses its race, and is checked again against the new horizon and the {@link Orphans}.
 *   <li><b>Choose</b> what to delete, from the version just won. Later commits can name only new files, or those of
 *       versions that this one keeps.
 * </ol>
 *
 * <p>Its requests grow with what expires, and not with the versions that stay; see {@link KeptFiles}.
 */
final class Sweeper {
    private final LogFolder folder;
    private final LogHead head;
    private final Committer committer;
    private final Clock clock;

    Sweeper(LogFolder folder, LogHead head, Committer committer, Clock clock) {
        this.folder = folder;
        this.head = head;
        this.committer = committer;
        this.clock = clock;
    }

    /** With {@code onlyIfDue}, it commits nothing unless there is something to delete. */
    Vacuum.Report run(Vacuum options, boolean onlyIfDue) {
        head.doubt();
        LogState before = head.latest();
        before.requireWritable();
        Duration retention = retention(options, before);
        // Found once, since it is a search of the log. A lost race can only make it more cautious than need be.
        long horizon = horizonFor(retention, before);
        Garbage garbage = new Garbage(folder, before, horizon, clock.instant());
        if (options.dryRun()) {
            return garbage.choose(before, horizon);
        } else if (onlyIfDue) {
            Vacuum.Report due = garbage.choose(before, horizon);
            if (due.files().isEmpty() && due.checkpoints().isEmpty()) {
                return new Vacuum.Report(before.horizon(), List.of(), List.of(), 0);
            }
        }
        LogState won;
        try {
            won = commit(retention, horizon, garbage, garbage.sweptTombstones());
        } catch (StorageException e) {
            won = commitAfterMakingRoom(retention, horizon, garbage);
        }
        Vacuum.Report report = garbage.choose(won, won.horizon());
        folder.delete(Stream.concat(report.files().stream(), report.checkpoints().stream())
                .toList());
        return report;
    }

    /** What is stored beyond the latest version's files, and how much of it a vacuum would delete now. */
    Holdings survey(LogState latest) {
        long horizon = horizonFor(latest.retention(), latest);
        Garbage garbage = new Garbage(folder, latest, horizon, clock.instant());
        return Holdings.of(folder, latest, garbage.listed(), garbage.choose(latest, horizon));
    }

    private LogState commit(Duration retention, long horizon, Garbage garbage, List<String> swept) {
        return committer
                .commit((current, timeMillis) -> {
                    List<Action> actions = new ArrayList<>();
                    // The horizon never falls: the files of the versions below it may be gone.
                    actions.add(Marks.raiseHorizon(Math.max(current.horizon(), horizon), timeMillis));
                    Orphans.mark(garbage.orphans(), current, timeMillis).ifPresent(actions::add);
                    Map<String, String> parameters = Map.of("retention", retention.toString());
                    return Optional.of(
                            new Operation.Draft("VACUUM", parameters, Map.of(), Remarks.NONE, swept, actions));
                })
                .orElseThrow()
                .state();
    }

    /** On a full disk: deletes what needs no commit, and tries again with the smallest one. */
    private LogState commitAfterMakingRoom(Duration retention, long horizon, Garbage garbage) {
        folder.delete(garbage.safeWithoutCommit());
        try {
            return commit(retention, horizon, garbage, List.of());
        } catch (StorageException e) {
            throw new StorageException(
                    e.getMessage()
                            + ". Vacuum has to commit before it may delete data. If the disk is full, free 16 kB on it"
                            + " and vacuum again. While " + folder.store().locate(folder.commitKey(0))
                            + " is there, the files"
                            + " *.checkpoint.parquet and *.ticklake.gz beside it can be deleted for that: they only repeat commits",
                    e.isRetryable(),
                    e);
        }
    }

    private Duration retention(Vacuum options, LogState state) {
        Duration tables = state.retention();
        Duration asked = Objects.requireNonNullElse(options.retention(), tables);
        if (asked.compareTo(tables) < 0 && !options.forced()) {
            throw new InvalidInputException(
                    "Table " + folder.location() + " keeps versions for " + Durations.spell(tables)
                            + ". With a shorter retention, the vacuum could delete files that a query is reading;"
                            + " force it if none is");
        }
        return asked;
    }

    /** The version that was the latest that long ago, or the present horizon if that is later. */
    private long horizonFor(Duration retention, LogState latest) {
        Instant now = clock.instant();
        long horizon = latest.horizon();
        if (retention.compareTo(Duration.between(Instant.EPOCH, now)) > 0) {
            return horizon;
        }
        Instant cutoff = now.minus(retention);
        if (retention.isZero() || !latest.time().isAfter(cutoff)) {
            // With no retention, that holds even if commit times have run ahead of our clock.
            return latest.version();
        }
        CommitTimes times = new CommitTimes(folder, latest);
        long first = Math.min(Math.max(horizon, folder.oldestCommit()), latest.version());
        long firstKept = Versions.firstWhereNear(
                first, latest.version(), version -> times.timeOf(version).isAfter(cutoff));
        return firstKept == first ? horizon : firstKept - 1;
    }
}
