package io.ticklake.txlog.internal;

import io.ticklake.internal.Arrival;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.FileAction;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the batches that a restore has undone. Only a commit's own file says that it is a restore, whichever engine or
 * release wrote it. So the commits are read, but only if a batch has no file left, and only those that no earlier search
 * has {@link Change#listing listed}. Thread-safe.
 */
public final class RestoreSearch {
    private static final long NO_RESTORE = Long.MAX_VALUE;

    private final LogFolder folder;
    private volatile Restores found = Restores.NONE;

    /** Makes a request for each version, perhaps side by side, and returns the answers in order. */
    @FunctionalInterface
    public interface Requests {
        List<Long> forEach(Iterator<Long> versions, Function<Long, Long> request);
    }

    RestoreSearch(LogFolder folder) {
        this.folder = folder;
    }

    /** What the searches so far have found. */
    public Restores found() {
        return found;
    }

    /** Those of the ids whose commit a restore has undone, as of a state. */
    public Set<String> undoneAmong(Collection<String> ids, LogState state, Requests requests) {
        // A file keeps the version of its rows' commit, until a compaction or a delete takes them all.
        Set<Long> withFiles = state.files().stream()
                .flatMap(file -> Stream.ofNullable(file.arrival()))
                .map(Arrival::version)
                .collect(Collectors.toSet());
        Map<String, Long> inDoubt = new HashMap<>();
        ids.forEach(id -> state.marks().batchVersion(id).ifPresent(version -> inDoubt.put(id, version)));
        inDoubt.values().removeIf(withFiles::contains);
        if (!inDoubt.isEmpty()) {
            Restores restores = searchUpTo(state, requests);
            inDoubt.values().removeIf(version -> !restores.undo(version, state.version()));
        }
        return Set.copyOf(inDoubt.keySet());
    }

    private synchronized Restores searchUpTo(LogState state, Requests requests) {
        Restores known = found.orLonger(state.marks().restores());
        if (known.through() >= state.version()) {
            return known;
        }
        long first = Math.max(known.through(), state.marks().firstBatchVersion().orElse(0)) + 1;
        List<Long> answers = requests.forEach(
                Stream.iterate(first, version -> version <= state.version(), version -> version + 1)
                        .iterator(),
                this::targetOf);
        NavigableMap<Long, Long> targets = new TreeMap<>(known.targets());
        for (int i = 0; i < answers.size(); i++) {
            if (answers.get(i) != NO_RESTORE) {
                targets.put(first + i, answers.get(i));
            }
        }
        found = new Restores(state.version(), targets);
        return found;
    }

    /** A commit that another engine has cleaned up counts as no restore. */
    private long targetOf(long version) {
        LogEntry commit = folder.findCommit(version).orElse(null);
        CommitInfo info =
                commit == null ? null : LogEntry.infoOf(commit.actions()).orElse(null);
        if (commit == null || info == null || !info.operation().equals("RESTORE")) {
            return NO_RESTORE;
        }
        String named = info.parameters().getOrDefault("version", "");
        return named.matches("\\d{1,18}") ? Long.parseLong(named) : lastWithTheFilesOf(commit);
    }

    /** Another engine's restore to a time names no version, so this walks back to the last one with the same files. */
    private long lastWithTheFilesOf(LogEntry restore) {
        Set<FileId> differing = new HashSet<>();
        Optional<LogEntry> commit = Optional.of(restore);
        while (commit.isPresent()) {
            LogEntry entry = commit.get();
            entry.all(FileAction.class)
                    .map(action -> new FileId(action.path(), action.vectorId()))
                    .forEach(file -> {
                        if (!differing.remove(file)) {
                            differing.add(file);
                        }
                    });
            if (differing.isEmpty()) {
                return entry.version() - 1;
            }
            commit = entry.version() == 0 ? Optional.empty() : folder.findCommit(entry.version() - 1);
        }
        return NO_RESTORE;
    }
}
