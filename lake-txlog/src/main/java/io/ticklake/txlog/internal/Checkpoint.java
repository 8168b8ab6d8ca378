package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.parquet.internal.records.RecordReader;
import io.ticklake.parquet.internal.records.RecordWriter;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.Upload;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A whole state as a Parquet file of actions, so that no reader has to replay the log from its start.
 *
 * @param parts one file when we write it; other engines may split it
 */
record Checkpoint(long version, List<ObjectInfo> parts) {
    /** Whoever wins a version that this divides writes its checkpoint. */
    static final int INTERVAL = 10;

    /** Rows of kinds that we ignore take no space, so a damaged row count could otherwise keep a reader busy for ever. */
    private static final int MAX_IGNORED_ROWS = 100_000;

    private static final String HINT = "_last_checkpoint";
    private static final String STRING_MAP =
            " (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }";
    private static final String STRING_LIST = " (LIST) { repeated group list { optional binary element (STRING); } }";
    private static final String SCHEMA = """
            message checkpoint {
              optional group txn {
                optional binary appId (STRING); optional int64 version; optional int64 lastUpdated;
              }
              optional group add {
                optional binary path (STRING); optional group partitionValues<map>
                optional int64 size; optional int64 modificationTime; optional boolean dataChange;
                optional binary stats (STRING); optional group tags<map>
              }
              optional group remove {
                optional binary path (STRING); optional int64 deletionTimestamp; optional boolean dataChange;
              }
              optional group metaData {
                optional binary id (STRING); optional binary name (STRING); optional binary description (STRING);
                optional group format { optional binary provider (STRING); optional group options<map> }
                optional binary schemaString (STRING); optional group partitionColumns<list>
                optional group configuration<map> optional int64 createdTime;
              }
              optional group protocol {
                optional int32 minReaderVersion; optional int32 minWriterVersion;
                optional group readerFeatures<list> optional group writerFeatures<list>
              }
            }
            """.replace("<map>", STRING_MAP).replace("<list>", STRING_LIST);
    private static final Set<String> KINDS = Set.of("txn", "add", "remove", "metaData", "protocol");

    /** The checkpoints in a listing of which every part is there. */
    static List<Checkpoint> newestFirst(List<LogFile> files) {
        Map<List<Long>, List<LogFile>> byVersionAndParts = files.stream()
                .filter(file -> file.kind() == LogFile.Kind.CHECKPOINT)
                .collect(Collectors.groupingBy(file -> List.of(file.version(), (long) file.parts())));
        return byVersionAndParts.values().stream()
                .filter(parts -> parts.size() == parts.get(0).parts())
                .map(parts -> new Checkpoint(
                        parts.get(0).version(),
                        parts.stream().map(LogFile::object).toList()))
                .sorted(Comparator.comparingLong(Checkpoint::version).reversed())
                .toList();
    }

    /** Where a listing should start. The hint may be absent, stale or damaged, and then costs only time. */
    static long readHint(LogFolder folder) {
        try {
            return folder.find(folder.logKey(HINT))
                    .map(content -> Json.parse(new String(content, UTF_8)).number("version"))
                    .orElse(0L);
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }

    static void write(LogFolder folder, LogState state) {
        long actions;
        try (Upload upload = folder.store().upload(folder.checkpointKey(state.version()), folder.meter());
                RecordWriter writer = new RecordWriter(SCHEMA, upload)) {
            state.actions().forEach(action -> writer.write(action.toRow()));
            actions = writer.finish();
            upload.finish();
        }
        // Hadoop keeps a checksum beside the hint, and stalls on one that no longer matches.
        folder.store().delete(List.of(folder.logKey("." + HINT + ".crc")), folder.meter());
        byte[] hint = Json.print(Json.object("version", state.version(), "size", actions))
                .getBytes(UTF_8);
        try (Upload upload = folder.store().upload(folder.logKey(HINT), folder.meter())) {
            upload.write(hint, 0, hint.length);
            upload.finish();
        }
    }

    /** Hands over every action, or throws a {@link CorruptDataException} that names the file. */
    void read(LogFolder folder, Consumer<Action> sink) {
        Set<Class<?>> kindsSeen = new HashSet<>();
        AtomicInteger ignoredRows = new AtomicInteger();
        Consumer<Map<String, Object>> rows = row -> {
            Action action = Action.fromRow(new Fields(row)).orElse(null);
            if (action != null) {
                kindsSeen.add(action.getClass());
                sink.accept(action);
            } else if (ignoredRows.incrementAndGet() > MAX_IGNORED_ROWS) {
                throw new IllegalArgumentException("over " + MAX_IGNORED_ROWS + " of its rows hold no action");
            }
        };
        for (ObjectInfo part : parts) {
            byte[] content = folder.store().get(part.key(), folder.meter());
            try {
                RecordReader.read(content, KINDS, rows);
            } catch (MemoryBudgetException e) {
                throw new MemoryBudgetException(
                        folder.store().locate(part.key()) + " cannot be read: " + e.getMessage(), e);
            } catch (CorruptDataException | IllegalArgumentException e) {
                throw new CorruptDataException(folder.store().locate(part.key()) + " is damaged: " + e.getMessage(), e);
            }
        }
        if (!kindsSeen.containsAll(List.of(Protocol.class, Metadata.class))) {
            throw new CorruptDataException(
                    folder.store().locate(parts.get(0).key()) + " is damaged: it lacks the protocol or the metaData");
        }
    }
}
