package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pass over every commit found.
 *
 * @param latest the state that it ran up to
 * @param problems one sentence for each commit or checkpoint that is missing, damaged or at odds with the rest
 * @param needed the data files of every version that has not expired, each once for every deletion vector that it has had
 * @param storedBytes the path and size of each object in the table's folder, outside its log
 */
public record Audit(LogState latest, List<String> problems, List<FileEntry> needed, Map<String, Long> storedBytes) {
    /**
     * Replays the commits without the help of checkpoints or bundles, and compares the outcome with what those give.
     *
     * @param latest the last state that can be read
     * @param blocking the damage that hides later ones, if any
     */
    static Audit of(LogFolder folder, LogState latest, Optional<CorruptDataException> blocking) {
        List<LogFile> log = folder.list(0, latest.version());
        List<Checkpoint> checkpoints = Checkpoint.newestFirst(log);
        List<String> problems = new ArrayList<>();
        Map<FileId, LiveFile> files = new LinkedHashMap<>();
        latest.live().values().forEach(file -> files.put(file.id(), file));

        long oldest = Math.min(folder.oldestCommit(), latest.version() + 1);
        if (oldest > 0 && latest.definition().keepsLog()) {
            problems.add("The commits before " + folder.store().locate(folder.commitKey(oldest)) + " are missing");
        }
        UriPaths paths = new UriPaths(folder.location());
        StateBuilder replayed = new StateBuilder(folder, null);
        for (long version : versionsToRead(log, latest.version())) {
            try {
                LogEntry entry = folder.commit(version);
                replayed.apply(entry);
                entry.all(AddFile.class)
                        .map(add -> new LiveFile(paths.decode(add.path()), add))
                        .forEach(file -> files.putIfAbsent(file.id(), file));
                if (!checkpoints.isEmpty() && checkpoints.get(0).version() == version) {
                    compare(folder, checkpoints.get(0), oldest == 0 && problems.isEmpty() ? replayed.build() : null);
                }
            } catch (CorruptDataException e) {
                problems.add(requireNonNull(e.getMessage()));
            }
        }
        if (oldest == 0 && problems.isEmpty() && !agree(latest, replayed.build())) {
            problems.add(
                    "A checkpoint or a bundle in " + folder.store().locate(folder.logKey(""))
                            + " does not agree with the commits; delete the files *.checkpoint.parquet and *.ticklake.gz there, and the commits are read instead");
        }
        blocking.map(Throwable::getMessage).ifPresent(withRemedy -> {
            problems.removeIf(withRemedy::startsWith);
            problems.add(withRemedy);
        });
        Set<String> kept = latest.livePaths();
        try {
            kept.addAll(new KeptFiles(folder, latest, latest.horizon()).byReplay());
        } catch (CorruptDataException | NotFoundException e) {

            problems.add(requireNonNull(e.getMessage()));
        }
        Map<String, Long> stored = new HashMap<>();
        folder.listData(kept).forEach((path, object) -> stored.put(path, object.bytes()));
        List<FileEntry> needed = files.values().stream()
                .filter(file -> paths.objectsOf(file.action()).allMatch(kept::contains))
                .map(file -> file.entry(latest.definition()))
                .sorted(Comparator.comparing(FileEntry::id))
                .toList();
        return new Audit(latest, problems.stream().distinct().toList(), needed, stored);
    }

    /** The listed commits, and the first of each run of missing ones, which may be of any length. */
    private static SortedSet<Long> versionsToRead(List<LogFile> log, long latest) {
        return log.stream()
                .filter(LogFile::isCommit)
                .flatMap(commit -> Stream.of(commit.version(), Math.min(commit.version() + 1, latest)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Throws if the checkpoint cannot be read, or does not hold the state that the commits give. */
    private static void compare(LogFolder folder, Checkpoint checkpoint, @Nullable LogState expected) {
        StateBuilder builder = new StateBuilder(folder, null).moveTo(checkpoint.version(), 0, null);
        checkpoint.read(folder, builder::apply);
        if (expected != null && !agree(builder.build(), expected)) {
            throw new CorruptDataException(
                    folder.store().locate(checkpoint.parts().get(0).key())
                            + " does not agree with the commits before it; delete it, and they are read instead");
        }
    }

    private static Set<FileId> idsOf(LogState state) {
        return state.live().values().stream().map(LiveFile::id).collect(Collectors.toSet());
    }

    private static boolean agree(LogState one, LogState other) {
        return idsOf(one).equals(idsOf(other))
                && one.marks().actions().equals(other.marks().actions())
                && one.deltaSchema().equals(other.deltaSchema());
    }
}
