package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Vacuum;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.DataFileNames;
import io.ticklake.store.ObjectInfo;
import io.ticklake.txlog.internal.action.Action;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Vacuum. The order of its steps is what makes it safe beside writers:
 *
 * <ol>
 *   <li><b>List</b> the table. A file written later cannot be deleted by this run.
 *   <li><b>Commit</b> the horizon, even if it has not moved. A tag, restore or stalled write that was checked before
 *       this commit now loses its race, and is checked again against the new horizon and the time.
 *   <li><b>Choose</b> what to delete, from the version just won. Later commits can name only new files, or those of
 *       versions that this one keeps.
 * </ol>
 */
final class Sweeper {
    /** How long a file that no commit names is left alone: the longest write, and room for clocks that disagree. */
    static final Duration ORPHAN_GRACE = ConflictRules.MAX_WRITE_TIME.multipliedBy(3);

    private final LogFolder folder;
    private final LogHead head;
    private final Committer committer;
    private final Timeline timeline;
    private final Clock clock;

    Sweeper(LogFolder folder, LogHead head, Committer committer, Clock clock) {
        this.folder = folder;
        this.head = head;
        this.committer = committer;
        this.clock = clock;
        timeline = new Timeline(folder);
    }

    Vacuum.Report run(Vacuum options) {
        LogState before = head.latest();
        before.requireWritable();
        Duration retention = retention(options, before);
        Instant orphansBefore = clock.instant().minus(ORPHAN_GRACE);
        Map<String, ObjectInfo> listed = folder.listTable();
        // Found once, since it is a bisection over the log. A lost race can only make it more cautious than need be.
        long expiredBelow = versionCurrentAgo(retention, before);
        if (options.dryRun()) {
            return choose(listed, before, horizon(before, expiredBelow), orphansBefore);
        }

        List<String> swept = before.tombstones().keySet().stream()
                .filter(path -> !listed.containsKey(path))
                .toList();
        LogState won = committer
                .commit((current, timeMillis) -> {
                    Action horizon = Marks.raiseHorizon(horizon(current, expiredBelow), timeMillis);
                    Map<String, String> parameters = Map.of("retention", retention.toString());
                    return Optional.of(
                            new Operation.Draft("VACUUM", parameters, Map.of(), "", swept, List.of(horizon)));
                })
                .orElseThrow()
                .state();

        Vacuum.Report report = choose(listed, won, won.marks().horizon(), orphansBefore);
        folder.store()
                .delete(
                        Stream.concat(report.files().stream(), report.checkpoints().stream())
                                .map(folder::key)
                                .toList(),
                        folder.meter());
        return report;
    }

    private Duration retention(Vacuum options, LogState state) {
        Duration tables = state.definition().retention();
        Duration asked = Objects.requireNonNullElse(options.retention(), tables);
        if (asked.compareTo(tables) < 0 && !options.forced()) {
            throw new InvalidInputException("Table " + folder.location() + " keeps versions for " + tables.toHours()
                    + " hours. With a shorter retention, the vacuum could delete files that a query is reading;"
                    + " force it if none is");
        }
        return asked;
    }

    /** The version that was the latest that long ago. It and all later ones are kept. */
    private long versionCurrentAgo(Duration retention, LogState latest) {
        Instant now = clock.instant();
        if (retention.isZero()) {
            // Even if commit times have run ahead of our clock.
            return latest.version();
        }
        return retention.compareTo(Duration.between(Instant.EPOCH, now)) > 0
                ? 0
                : timeline.versionAt(now.minus(retention), timeline.oldestCommit(), latest)
                        .orElse(0);
    }

    /** The horizon never falls: the files of the versions below it may be gone. */
    private static long horizon(LogState current, long wanted) {
        return Math.max(current.horizon(), wanted);
    }

    private Vacuum.Report choose(Map<String, ObjectInfo> listed, LogState state, long horizon, Instant orphansBefore) {
        Set<String> needed = timeline.neededFiles(state, horizon);
        // No other spelling of its folder may make a needed file look dead. Our names are unique; other engines' are
        // not, so those count only where the log's path matches nothing that was listed.
        Set<String> neededNames = needed.stream().map(DataFileNames::nameOf).collect(Collectors.toSet());
        Set<String> unplacedNames = needed.stream()
                .filter(path -> !listed.containsKey(path))
                .map(DataFileNames::nameOf)
                .collect(Collectors.toSet());
        List<String> otherTables = listed.keySet().stream()
                .filter(path -> path.contains("/" + LogFolder.NAME))
                .map(path -> path.substring(0, path.indexOf("/" + LogFolder.NAME) + 1))
                .distinct()
                .toList();
        List<String> files = new ArrayList<>();
        listed.forEach((path, object) -> {
            boolean removed = state.tombstones().containsKey(path)
                    && path.endsWith(".parquet")
                    && !needed.contains(path)
                    && !unplacedNames.contains(DataFileNames.nameOf(path));
            boolean orphan = DataFileNames.isOurs(path)
                    && !neededNames.contains(DataFileNames.nameOf(path))
                    && object.modified().isBefore(orphansBefore);
            if ((removed || orphan)
                    && !path.startsWith(LogFolder.NAME)
                    && otherTables.stream().noneMatch(path::startsWith)) {
                files.add(path);
            }
        });
        List<String> checkpoints = expiredCheckpoints(listed, state, horizon);
        long bytes = Stream.concat(files.stream(), checkpoints.stream())
                .mapToLong(path -> requireNonNull(listed.get(path)).bytes())
                .sum();
        return new Vacuum.Report(horizon, List.copyOf(files), checkpoints, bytes);
    }

    /** Below the horizon, only the newest checkpoint and the one that each tag starts from are of any use. */
    private List<String> expiredCheckpoints(Map<String, ObjectInfo> listed, LogState state, long horizon) {
        List<Checkpoint> checkpoints = Checkpoint.newestFirst(listed.values().stream()
                .flatMap(object -> folder.parse(object).stream())
                .toList());
        Set<Checkpoint> starts = Stream.concat(Stream.of(horizon), state.marks().tags().values().stream())
                .flatMap(version -> checkpoints.stream()
                        .filter(checkpoint -> checkpoint.version() <= version)
                        .limit(1))
                .collect(Collectors.toSet());
        return checkpoints.stream()
                .filter(checkpoint -> checkpoint.version() < horizon && !starts.contains(checkpoint))
                .flatMap(checkpoint -> checkpoint.parts().stream())
                .map(folder::pathOf)
                .sorted()
                .toList();
    }
}
