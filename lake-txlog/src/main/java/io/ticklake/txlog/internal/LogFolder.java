package io.ticklake.txlog.internal;

import io.ticklake.Meter;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.NotFoundException;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.CommitText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A table's folder in a store: the names of its log files, and the requests that read them. */
record LogFolder(ObjectStore store, String tableKey, Meter meter) {
    static final String NAME = "_delta_log/";

    private static final int VERSION_DIGITS = 20;

    /** The table's path or URI, for messages. */
    String location() {
        return store.locate(tableKey);
    }

    /** The store's key for a path below the table's folder. */
    String key(String path) {
        return tableKey.isEmpty() ? path : tableKey + "/" + path;
    }

    String logKey(String name) {
        return key(NAME + name);
    }

    String commitKey(long version) {
        return logKey(pad(version) + ".json");
    }

    String checkpointKey(long version) {
        return logKey(pad(version) + ".checkpoint.parquet");
    }

    Optional<byte[]> find(String key) {
        try {
            return Optional.of(store.get(key, meter));
        } catch (NotFoundException e) {
            return Optional.empty();
        }
    }

    /** By a whole read, which unlike a range is never answered from a cache. */
    boolean hasCommit(long version) {
        return find(commitKey(version)).isPresent();
    }

    Optional<LogEntry> findCommit(long version) {
        return find(commitKey(version)).map(content -> read(version, content));
    }

    /** Reads a commit that later ones show to have existed. */
    LogEntry commit(long version) {
        return findCommit(version)
                .orElseThrow(() -> new CorruptDataException("The log has a gap: " + store.locate(commitKey(version))
                        + " is missing; put it back from a copy of the table"));
    }

    /** The commits and checkpoint parts from a version on, in order. Pages are fetched as the stream is consumed. */
    Stream<LogFile> list(long fromVersion) {
        return store.list(logKey(""), fromVersion <= 0 ? "" : logKey(pad(fromVersion)), meter)
                .flatMap(object -> parse(object).stream());
    }

    Optional<LogFile> first(long fromVersion) {
        try (Stream<LogFile> files = list(fromVersion)) {
            return files.findFirst();
        }
    }

    List<LogFile> list(long fromVersion, long throughVersion) {
        try (Stream<LogFile> files = list(fromVersion)) {
            return files.takeWhile(file -> file.version() <= throughVersion).toList();
        }
    }

    /** Every object below the table's folder, its log included, by path. */
    Map<String, ObjectInfo> listTable() {
        Map<String, ObjectInfo> byPath = new LinkedHashMap<>();
        try (Stream<ObjectInfo> objects = store.list(key(""), "", meter)) {
            objects.forEach(object -> byPath.put(pathOf(object), object));
        }
        return byPath;
    }

    /** What an object is to the log, if anything. */
    Optional<LogFile> parse(ObjectInfo object) {
        String path = pathOf(object);
        return path.startsWith(NAME) ? LogFile.parse(object, path.substring(NAME.length())) : Optional.empty();
    }

    /** The path below the table's folder of a listed object. */
    String pathOf(ObjectInfo object) {
        return object.key().substring(key("").length());
    }

    private LogEntry read(long version, byte[] content) {
        List<Action> actions;
        try {
            actions = CommitText.parse(content);
        } catch (MemoryBudgetException e) {
            throw new MemoryBudgetException(store.locate(commitKey(version)) + " cannot be read: " + e.getMessage(), e);
        } catch (IllegalArgumentException e) {
            throw new CorruptDataException(store.locate(commitKey(version)) + " is damaged: " + e.getMessage(), e);
        }
        // The time inside survives a copy. The file's own is the last resort, for writers that record none.
        long timeMillis = LogEntry.infoOf(actions)
                .map(CommitInfo::timestamp)
                .or(() -> first(version).map(file -> file.object().modified().toEpochMilli()))
                .orElse(0L);
        return new LogEntry(version, timeMillis, actions);
    }

    private static String pad(long version) {
        String digits = Long.toString(version);
        return "0".repeat(VERSION_DIGITS - digits.length()) + digits;
    }
}
