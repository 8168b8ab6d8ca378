package io.ticklake.txlog.internal;

import io.ticklake.Meter;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.error.NotFoundException;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Upload;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.CommitText;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A table's folder in a store: the names of its log files, and the requests that read them. */
record LogFolder(ObjectStore store, String tableKey, Meter meter) {
    static final String NAME = "_delta_log/";

    private static final int VERSION_DIGITS = 20;

    /** Sorts after {@code _delta_log/} and {@code _ticklake/}, and before every path that TickLake gives a data file. */
    private static final String AFTER_OWN_FOLDERS = "_u";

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

    String bundleKey(long version) {
        return logKey(pad(version) + ".ticklake.gz");
    }

    /** Stores a small object in place of any other of its key. */
    void put(String key, byte[] content) {
        try (Upload upload = store.upload(key, meter)) {
            upload.write(content, 0, content.length);
            upload.finish();
        }
    }

    void delete(Collection<String> paths) {
        store.delete(paths.stream().map(this::key).toList(), meter);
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
        return find(commitKey(version)).map(content -> parse(version, content));
    }

    /** Reads a commit that later ones show to have existed. */
    LogEntry commit(long version) {
        return findCommit(version).orElseThrow(() -> gapAt(version));
    }

    CorruptDataException gapAt(long version) {
        return DamagedCommit.error(
                version, "The log has a gap: " + store.locate(commitKey(version)) + " is missing", null);
    }

    /** The log's files from a version on, in order. Pages are fetched as the stream is consumed. */
    Stream<LogFile> list(long fromVersion) {
        return store.list(logKey(""), fromVersion <= 0 ? "" : logKey(pad(fromVersion)), meter)
                .flatMap(object -> parse(object).stream());
    }

    /** The first commit or checkpoint from a version on. */
    Optional<LogFile> first(long fromVersion) {
        try (Stream<LogFile> files = list(fromVersion)) {
            return files.filter(file -> !file.isBundle()).findFirst();
        }
    }

    /** Version 0, unless another engine has cleaned up the log. */
    long oldestCommit() {
        if (hasCommit(0)) {
            return 0;
        }
        try (Stream<LogFile> files = list(0)) {
            return files.filter(LogFile::isCommit)
                    .mapToLong(LogFile::version)
                    .findFirst()
                    .orElse(Long.MAX_VALUE);
        }
    }

    List<LogFile> list(long fromVersion, long throughVersion) {
        try (Stream<LogFile> files = list(fromVersion)) {
            return files.takeWhile(file -> file.version() <= throughVersion).toList();
        }
    }

    /**
     * The objects in the table's folder by path, without those of the log and the journals, which may be far more. The
     * listing starts after those two folders, unless one of the {@code expected} paths sorts before that.
     */
    Map<String, ObjectInfo> listData(Collection<String> expected) {
        Map<String, ObjectInfo> byPath = new LinkedHashMap<>();
        boolean skipsAhead = expected.stream().allMatch(path -> path.compareTo(AFTER_OWN_FOLDERS) > 0);
        try (Stream<ObjectInfo> objects = store.list(key(""), skipsAhead ? key(AFTER_OWN_FOLDERS) : "", meter)) {
            objects.filter(object ->
                            !pathOf(object).startsWith(NAME) && !pathOf(object).startsWith(TableLog.PRIVATE_FOLDER))
                    .forEach(object -> byPath.put(pathOf(object), object));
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

    LogEntry parse(long version, byte[] content) {
        List<Action> actions;
        try {
            actions = CommitText.parse(content);
        } catch (MemoryBudgetException e) {
            throw new MemoryBudgetException(store.locate(commitKey(version)) + " cannot be read: " + e.getMessage(), e);
        } catch (IllegalArgumentException e) {
            throw DamagedCommit.error(version, store.locate(commitKey(version)) + " is damaged: " + e.getMessage(), e);
        }
        // The time inside survives a copy. The file's own is the last resort, for writers that record none.
        long timeMillis = LogEntry.infoOf(actions)
                .map(CommitInfo::timestamp)
                .or(() -> first(version).map(file -> file.object().modified().toEpochMilli()))
                .orElse(0L);
        String id = LogEntry.infoOf(actions)
                .map(CommitInfo::txnId)
                .orElseGet(() -> UUID.nameUUIDFromBytes(content).toString());
        return new LogEntry(version, timeMillis, id, actions);
    }

    private static String pad(long version) {
        String digits = Long.toString(version);
        return "0".repeat(VERSION_DIGITS - digits.length()) + digits;
    }
}
