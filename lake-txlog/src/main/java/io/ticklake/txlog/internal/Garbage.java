package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Vacuum;
import io.ticklake.internal.DataFileNames;
import io.ticklake.store.ObjectInfo;
import io.ticklake.txlog.internal.codec.SpecCodec;
import io.ticklake.txlog.internal.codec.VectorCodec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one vacuum has listed, and which of that no kept version needs. */
final class Garbage {
    private final LogFolder folder;
    private final LogState before;
    private final Instant now;
    private final Map<String, ObjectInfo> data;
    private final Map<String, ObjectInfo> orphans;

    /** The checkpoints and bundles of the versions that may be expiring. */
    private final List<LogFile> log;

    private final long wantedHorizon;

    /** Lists the table, which is at the version {@code before}. */
    Garbage(LogFolder folder, LogState before, long wantedHorizon, Instant now) {
        this.folder = folder;
        this.before = before;
        this.wantedHorizon = wantedHorizon;
        this.now = now;
        data = withoutOtherTables(folder.listData(before.namedPaths()));
        orphans = Orphans.among(data, before, now);
        // Earlier vacuums have dealt with all that is older, apart from what tags held back.
        long from = before.marks().untaggedSinceVacuum() ? 0 : before.horizon() - Checkpointer.MAX_SPAN;
        log = folder.list(from, wantedHorizon).stream()
                .filter(file -> !file.isCommit())
                .toList();
    }

    /** Everything in the table's folder but its log and journals, by path. */
    Map<String, ObjectInfo> listed() {
        return data;
    }

    /** The files that may be deleted as orphans. */
    Collection<ObjectInfo> orphans() {
        return orphans.values();
    }

    /** The tombstones whose files are gone, under any spelling of their folder, and which the log can therefore forget. */
    List<String> sweptTombstones() {
        Set<String> listedNames = namesOf(data.keySet().stream());
        return before.tombstones().keySet().stream()
                .map(FileId::path)
                .distinct()
                .filter(path -> !listedNames.contains(DataFileNames.nameOf(path)))
                .toList();
    }

    /** What can go once a state has this horizon. */
    Vacuum.Report choose(LogState state, long horizon) {
        List<String> files =
                deadFiles(state, horizon, Orphans.among(orphans, state, now).keySet());
        List<LogFile> expired = expiredLogFiles(state, Math.min(horizon, wantedHorizon));
        long bytes = Stream.concat(
                        files.stream().map(path -> requireNonNull(data.get(path))),
                        expired.stream().map(LogFile::object))
                .mapToLong(ObjectInfo::bytes)
                .sum();
        return new Vacuum.Report(horizon, files, pathsOf(expired), bytes);
    }

    /** The files that an earlier vacuum had expired already, and the expiring checkpoints that commits can stand in for. */
    List<String> safeWithoutCommit() {
        List<String> paths = new ArrayList<>(deadFiles(before, before.horizon(), Set.of()));
        if (folder.hasCommit(0)) {
            paths.addAll(pathsOf(expiredLogFiles(before, wantedHorizon)));
        }
        return paths;
    }

    private List<String> deadFiles(LogState state, long horizon, Set<String> unnamed) {
        KeptFiles keptFiles = new KeptFiles(folder, state, horizon);
        // A file whose tombstone another engine has dropped looks like an orphan or, if it has had vectors, has only
        // part
        // of its lifespan left.
        boolean inDoubt = (!unnamed.isEmpty() || state.namesVectors())
                && !SpecCodec.keepsTombstones(state.definition().metadata());
        Set<String> kept = inDoubt ? keptFiles.byReplay() : keptFiles.byTombstones();
        // No other spelling of its folder may make a kept file look dead. Our names are unique; other engines' are
        // not, so those count only where the log's path matches nothing that was listed.
        Set<String> keptNames = namesOf(kept.stream());
        Set<String> unplacedNames = namesOf(kept.stream().filter(path -> !data.containsKey(path)));
        Set<String> removed = state.removedPaths();
        return data.keySet().stream()
                .filter(path -> unnamed.contains(path)
                        ? !keptNames.contains(DataFileNames.nameOf(path))
                        : removed.contains(path)
                                && isOfAKnownKind(path)
                                && !kept.contains(path)
                                && !unplacedNames.contains(DataFileNames.nameOf(path)))
                .toList();
    }

    /** The horizon and each tag need the newest checkpoint at or before them, and the bundles from there on. Checkpoints with a UUID, and their sidecars, are left to the engine that wrote them. */
    private List<LogFile> expiredLogFiles(LogState state, long horizon) {
        NavigableSet<Long> checkpoints = Checkpoint.newestFirst(log).stream()
                .map(Checkpoint::version)
                .collect(Collectors.toCollection(TreeSet::new));
        NavigableSet<Long> starts = new TreeSet<>(state.marks().tags().values());
        starts.add(horizon);
        return log.stream()
                .filter(file -> file.version() < horizon && file.kind() != LogFile.Kind.V2_CHECKPOINT)
                .filter(file -> {
                    Long nextCheckpoint = checkpoints.higher(file.version());
                    return nextCheckpoint != null && nextCheckpoint <= requireNonNull(starts.ceiling(file.version()));
                })
                .toList();
    }

    private List<String> pathsOf(List<LogFile> files) {
        return files.stream().map(file -> folder.pathOf(file.object())).toList();
    }

    private static Set<String> namesOf(Stream<String> paths) {
        return paths.map(DataFileNames::nameOf).collect(Collectors.toSet());
    }

    /** Whatever else a log names is never deleted. */
    static boolean isOfAKnownKind(String path) {
        return path.endsWith(".parquet") || VectorCodec.isVectorFile(path);
    }

    /** A listing without the tables that lie in sub-folders. */
    static Map<String, ObjectInfo> withoutOtherTables(Map<String, ObjectInfo> listed) {
        List<String> otherTables = listed.keySet().stream()
                .filter(path -> path.contains("/" + LogFolder.NAME))
                .map(path -> path.substring(0, path.indexOf("/" + LogFolder.NAME) + 1))
                .distinct()
                .toList();
        listed.keySet().removeIf(path -> otherTables.stream().anyMatch(path::startsWith));
        return listed;
    }
}
