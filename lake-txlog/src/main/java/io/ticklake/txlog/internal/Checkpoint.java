package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.parquet.internal.records.RecordReader;
import io.ticklake.parquet.internal.records.RecordWriter;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.Upload;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.Fields;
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
    /** Rows of kinds that we ignore take no space, so a damaged row count could otherwise keep a reader busy for ever. */
    private static final int MAX_IGNORED_ROWS = 100_000;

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
                optional int64 ticklakeFrom; optional int64 ticklakeUntil;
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

    /** Writes a state's checkpoint, and returns the hint that points to it. */
    static CheckpointHint write(LogFolder folder, LogState state) {
        try (Upload upload = folder.store().upload(folder.checkpointKey(state.version()), folder.meter());
                RecordWriter writer = new RecordWriter(SCHEMA, upload)) {
            state.actions().forEach(action -> writer.write(action.toRow()));
            long actions = writer.finish();
            upload.finish();
            return new CheckpointHint(state.version(), actions, writer.size());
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
