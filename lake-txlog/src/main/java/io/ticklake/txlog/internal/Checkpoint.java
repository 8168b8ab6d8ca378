package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.parquet.internal.records.RecordWriter;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.Upload;
import io.ticklake.txlog.internal.action.Action;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A whole state as a file of actions, so that no reader has to replay the log from its start.
 *
 * @param parts one file when we write it; other engines may split it
 */
record Checkpoint(long version, List<ObjectInfo> parts) {

    private static final String STRING_MAP =
            " (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }";
    private static final String STRING_LIST = " (LIST) { repeated group list { optional binary element (STRING); } }";
    private static final String VECTOR = """
            optional group deletionVector {
              optional binary storageType (STRING); optional binary pathOrInlineDv (STRING);
              optional int32 offset; optional int32 sizeInBytes; optional int64 cardinality;
            }""";
    private static final String SCHEMA = """
            message checkpoint {
              optional group txn {
                optional binary appId (STRING); optional int64 version; optional int64 lastUpdated;
              }
              optional group add {
                optional binary path (STRING); optional group partitionValues<map>
                optional int64 size; optional int64 modificationTime; optional boolean dataChange;
                optional binary stats (STRING); optional group tags<map><vector>
              }
              optional group remove {
                optional binary path (STRING); optional int64 deletionTimestamp; optional boolean dataChange;
                optional int64 ticklakeFrom; optional int64 ticklakeUntil;<vector>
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

    /** The checkpoints in a listing of which every part is there. */
    static List<Checkpoint> newestFirst(List<LogFile> files) {
        Map<List<Long>, List<LogFile>> byVersionAndParts = files.stream()
                .filter(file -> file.kind() == LogFile.Kind.CHECKPOINT)
                .collect(Collectors.groupingBy(file -> List.of(file.version(), (long) file.parts())));
        Stream<List<LogFile>> withUuids = files.stream()
                .filter(file -> file.kind() == LogFile.Kind.V2_CHECKPOINT)
                .map(List::of);
        return Stream.concat(byVersionAndParts.values().stream(), withUuids)
                .filter(parts -> parts.size() == parts.get(0).parts())
                .map(parts -> new Checkpoint(
                        parts.get(0).version(),
                        parts.stream().map(LogFile::object).toList()))
                .sorted(Comparator.comparingLong(Checkpoint::version).reversed())
                .toList();
    }

    /** Writes a state's checkpoint in the classic form, which every table allows, and returns the hint that points to it. */
    static CheckpointHint write(LogFolder folder, LogState state) {
        String schema = SCHEMA.replace("<vector>", state.namesVectors() ? VECTOR : "");
        try (Upload upload = folder.store().upload(folder.checkpointKey(state.version()), folder.meter());
                RecordWriter writer = new RecordWriter(schema, upload)) {
            state.actions().forEach(action -> writer.write(action.toRow()));
            long actions = writer.finish();
            upload.finish();
            return new CheckpointHint(state.version(), actions, writer.size());
        }
    }

    /** Hands over every action, or throws a {@link CorruptDataException} that names the file. */
    void read(LogFolder folder, Consumer<Action> sink) {
        new CheckpointReader(folder, this, sink).read();
    }
}
