package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Vacuum;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.action.CommitText;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table that a copy writes, as one attempt found it and has changed it since. Not thread-safe. */
final class CopyDestination {
    /** After this long, the log may no longer be the one that was read. */
    private static final long RECHECK_MILLIS = 1000;

    private final LogFolder folder;
    private final Clock clock;
    private final Checkpointer checkpointer;
    private final CopiedFiles files;
    private final long versionAtStart;
    private @Nullable LogState first;
    private @Nullable LogState latest;
    private long confirmedMillis;

    /** Reads the log, and then lists the files. */
    CopyDestination(TableLogs logs, String tableKey, boolean filtersRows, Map<String, Long> sent) {
        folder = new LogFolder(logs.store(), tableKey, logs.meter());
        clock = logs.clock();
        checkpointer = new Checkpointer(folder, logs.background());
        confirmedMillis = clock.millis();
        first = new LogReader(folder).open().orElse(null);
        latest = first;
        versionAtStart = first == null ? -1 : first.version();
        files = new CopiedFiles(folder, first == null ? Set.of() : first.namedPaths(), filtersRows, sent);
        if (first == null) {
            requireVacant();
        }
    }

    /** Null while there is no table. */
    @Nullable
    LogState latest() {
        return latest;
    }

    long nextVersion() {
        return latest == null ? 0 : latest.version() + 1;
    }

    CopiedFiles files() {
        return files;
    }

    /** Puts the next commit, and returns false if someone else has changed the log. */
    boolean commit(LogEntry entry) {
        LogState next = new StateBuilder(folder, latest).apply(entry).build();
        byte[] content = CommitText.print(entry.actions());
        if (!isStillInPlace() || !CommitPut.wins(folder, entry.version(), content)) {
            return false;
        }
        latest = next;
        first = first == null ? next : first;
        checkpointer.remember(entry.version(), content);
        if (entry.version() > 0) {
            checkpointer.after(next);
        }
        return true;
    }

    /**
     * The tombstones that the next commit can drop, because an earlier run has deleted their files. Only the first commit
     * knows: it follows the state that was read before the listing.
     */
    List<String> sweptTombstones() {
        if (latest == null || latest.version() != versionAtStart) {
            return List.of();
        }
        Set<String> kept = keptPaths();
        return latest.tombstones().keySet().stream()
                .map(FileId::path)
                .filter(path -> !files.has(path) && !kept.contains(path))
                .distinct()
                .sorted()
                .toList();
    }

    /** Refuses to tag a version that is below the horizon, unless it has its own rows and all their files. */
    void requireWhole(String tag, long version) {
        if (version > versionAtStart) {
            return;
        }
        LogState old = new LogReader(folder).at(version);
        if (old.marks().isPlaceholder(version) || !old.livePaths().stream().allMatch(files::has)) {
            throw new AlreadyExistsException("The copy at " + folder.location() + " cannot take the tag '" + tag
                    + "', because it no longer has the rows of version " + version
                    + ". Remove that tag from the source, or copy to another place");
        }
    }

    /** The files that a kept version needs and the folder lacks, or holds with another size. */
    NavigableSet<String> lostPaths() {
        NavigableSet<String> lost = new TreeSet<>(keptPaths());
        lost.removeIf(files::has);
        requireNonNull(latest).files().stream()
                .filter(file -> !files.has(file))
                .map(FileEntry::path)
                .forEach(lost::add);
        return lost;
    }

    /**
     * Deletes what a vacuum would, and returns the number of data files. It needs no commit of its own: the horizon came with
     * the source's commits, and no later one of those can name a file that it frees.
     */
    long deleteExpired() {
        LogState state = requireNonNull(latest);
        Vacuum.Report garbage = new Garbage(folder, requireNonNull(first), state.horizon(), clock.instant())
                .choose(state, state.horizon());
        // A file that has come since our listing may be a racing copy's, for a version that we have not seen.
        List<String> dead = garbage.files().stream().filter(files::has).toList();
        folder.delete(
                Stream.concat(dead.stream(), garbage.checkpoints().stream()).toList());
        files.deleteReceipts();
        return dead.size();
    }

    String locate(String path) {
        return folder.store().locate(folder.key(path));
    }

    private Set<String> keptPaths() {
        LogState state = requireNonNull(latest);
        return new KeptFiles(folder, state, state.horizon()).byTombstones();
    }

    private boolean isStillInPlace() {
        LogState state = latest;
        if (state == null || Math.abs(clock.millis() - confirmedMillis) < RECHECK_MILLIS) {
            return true;
        }
        confirmedMillis = clock.millis();
        return folder.findCommit(state.version())
                .filter(commit -> commit.id().equals(state.commitId()))
                .isPresent();
    }

    /** A copy commits version 0 before it sends a file, so data in a folder without a log is someone else's. */
    private void requireVacant() {
        folder.listData(List.of("")).keySet().stream()
                .filter(path -> path.endsWith(".parquet") || path.contains(LogFolder.NAME))
                .findFirst()
                .filter(path -> folder.first(0).isEmpty())
                .ifPresent(path -> {
                    throw new AlreadyExistsException("Cannot copy a table to " + folder.location()
                            + ": it is no table, and holds " + path
                            + ". The destination is the new table's own folder; choose an empty one");
                });
    }
}
