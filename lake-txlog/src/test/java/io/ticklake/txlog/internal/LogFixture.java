package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ticklake.Commit;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.Upload;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;

/** A table {@code t} in memory, whose log tests can also read and write behind TickLake's back. */
abstract class LogFixture {
    /** An independent, strict parser: it refuses NaN and keeps every digit. */
    static final ObjectMapper STRICT = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    final TestClock clock = new TestClock();
    final ObjectStore memory = Stores.memory(clock);
    final ScriptedStore store = new ScriptedStore(memory);
    final Meter meter = new Meter();

    TableLog create() {
        return create(TableSpec.trades());
    }

    TableLog create(TableSpec spec) {
        return new TableLogs(store, clock, meter, Runnable::run).create("t", spec);
    }

    /** The table as another process sees it: unscripted and unmetered. */
    TableLog reopen() {
        return TableLog.open(memory, "t", clock, new Meter()).orElseThrow();
    }

    FileEntry file(String path) {
        return file(path, Map.of());
    }

    FileEntry file(String path, Map<String, ColumnStats> stats) {
        return new FileEntry(
                path,
                100,
                clock.millis(),
                Map.of("date", "2025-03-14"),
                10,
                stats,
                Arrival.pending(0),
                Layout.SLICED,
                40);
    }

    Commit append(TableLog log, String... paths) {
        return append(log, log.known(), Arrays.stream(paths).map(this::file).toList());
    }

    /** Commits files that were written for {@code base}. */
    Commit append(TableLog log, LogState base, List<FileEntry> files) {
        Instant started = Instant.ofEpochMilli(
                files.stream().mapToLong(FileEntry::modifiedMillis).min().orElseGet(clock::millis));
        return log.commit(new Change(base, started, base).add(files, base.spec()));
    }

    Change change(LogState base) {
        return new Change(base, clock.instant(), base);
    }

    /** Stores a data file under a name like those of the engine, without committing it. */
    FileEntry upload() {
        String path = "date=2025-03-14/" + DataFileNames.newName();
        put("t/" + path, "x".repeat(100));
        return file(path);
    }

    /** Commits one new, stored file in place of all others, and returns its path. */
    String overwrite(TableLog log) {
        LogState base = log.latest();
        FileEntry file = upload();
        log.commit(change(base).remove(base.files()).add(List.of(file), base.spec()));
        return file.path();
    }

    static String checkpointKey(long version) {
        return commitKey(version).replace(".json", ".checkpoint.parquet");
    }

    static List<String> paths(LogState state) {
        return state.files().stream().map(FileEntry::path).toList();
    }

    static String commitKey(long version) {
        return String.format(Locale.ROOT, "t/_delta_log/%020d.json", version);
    }

    List<String> keys(String prefix) {
        return memory.list(prefix, "", new Meter()).map(ObjectInfo::key).toList();
    }

    String text(String key) {
        return new String(memory.get(key, new Meter()), UTF_8);
    }

    /** A commit's text without its checksum, for a test to change. */
    String unguarded(String key) {
        return text(key).replaceFirst(",\"ticklake.crc32\":\\d+", "");
    }

    void put(String key, String text) {
        try (Upload upload = memory.upload(key, new Meter())) {
            byte[] bytes = text.getBytes(UTF_8);
            upload.write(bytes, 0, bytes.length);
            upload.finish();
        }
    }

    /** The actions of one kind in a commit. */
    List<JsonNode> actions(long version, String kind) {
        return text(commitKey(version))
                .lines()
                .map(LogFixture::json)
                .filter(line -> line.has(kind))
                .map(line -> line.get(kind))
                .toList();
    }

    static JsonNode json(String text) {
        try {
            return STRICT.readTree(text);
        } catch (IOException e) {
            throw new AssertionError("Not strict JSON: " + text, e);
        }
    }

    /** An add as another engine writes it, with these statistics. */
    static String foreignAdd(String uri, String stats) {
        return STRICT.valueToTree(Map.of(
                        "add",
                        Map.of(
                                "path",
                                uri,
                                "partitionValues",
                                Map.of("date", "2025-03-14"),
                                "size",
                                1,
                                "modificationTime",
                                1,
                                "dataChange",
                                true,
                                "stats",
                                stats)))
                + "\n";
    }

    static List<Commit> history(TableLog log) {
        History history = log.history(log.latest().version(), Integer.MAX_VALUE);
        return LongStream.iterate(history.first(), version -> version <= history.last(), version -> version + 1)
                .mapToObj(history::commit)
                .toList();
    }
}
