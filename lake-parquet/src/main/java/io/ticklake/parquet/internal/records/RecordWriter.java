package io.ticklake.parquet.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.Codecs;
import io.ticklake.parquet.internal.format.TailChecksum;
import io.ticklake.store.Upload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Writes nested records, in the form that {@link RecordReader} gives, one row group at a time. Leaves are booleans,
 * integers and strings. Not thread-safe.
 */
public final class RecordWriter implements AutoCloseable {
    private static final String MAGIC = "PAR1";

    private static final int GROUP_ROWS = 20_000;

    /** Zstd finds the repeats that a dictionary would, and nobody prunes these files. */
    private final ParquetProperties properties = ParquetProperties.builder()
            .withDictionaryEncoding(false)
            .withStatisticsEnabled(false)
            .withSizeStatisticsEnabled(false)
            .build();

    private final MessageType schema;
    private final Upload out;
    private final Codecs codecs = new Codecs();
    private final List<RowGroup> groups = new ArrayList<>();
    private @Nullable OpenGroup open;
    private long position;
    private long rows;

    /** Begins a file whose schema is given in Parquet's text form. The caller still owns the upload. */
    public RecordWriter(String schemaText, Upload out) {
        this.schema = MessageTypeParser.parseMessageType(schemaText);
        this.out = out;
        out.write(MAGIC.getBytes(UTF_8), 0, MAGIC.length());
        position = MAGIC.length();
    }

    public void write(Map<String, ?> record) {
        if (open == null) {
            open = new OpenGroup();
        }
        open.write(record);
        if (++rows % GROUP_ROWS == 0) {
            flush();
        }
    }

    /** Writes the footer, and returns the number of records. */
    public long finish() {
        flush();
        ByteSink tail = new ByteSink();
        try {
            Util.writeFileMetaData(
                    new FileMetaData(1, RecordSchemas.flatten(schema), rows, groups)
                            .setKey_value_metadata(List.of(TailChecksum.blankEntry()))
                            .setCreated_by("ticklake version 1 (build records)"),
                    tail);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        TailChecksum.seal(tail.array(), 0, tail.size());
        tail.writeInt(tail.size());
        tail.write(MAGIC.getBytes(UTF_8), 0, MAGIC.length());
        out.write(tail.array(), 0, tail.size());
        position += tail.size();
        return rows;
    }

    /** The bytes written so far. */
    public long size() {
        return position;
    }

    @Override
    public void close() {
        codecs.close();
    }

    private void flush() {
        if (open != null) {
            groups.add(open.finish());
            open = null;
        }
    }

    private final class OpenGroup {
        private final Map<ColumnDescriptor, ChunkBuffer> chunks = new HashMap<>();
        private final ColumnWriteStore columns = properties.newColumnWriteStore(
                schema, column -> chunks.computeIfAbsent(column, key -> new ChunkBuffer(key, codecs)));
        private final RecordConsumer consumer =
                new ColumnIOFactory(false).getColumnIO(schema).getRecordWriter(columns);
        private long count;

        void write(Map<String, ?> record) {
            consumer.startMessage();
            writeFields(schema, record);
            consumer.endMessage();
            count++;
        }

        RowGroup finish() {
            consumer.flush();
            columns.flush();
            columns.close();
            List<ColumnChunk> described = new ArrayList<>();
            for (ColumnDescriptor column : schema.getColumns()) {
                ChunkBuffer chunk = requireNonNull(chunks.get(column));
                described.add(chunk.describe(position));
                out.write(chunk.pages().array(), 0, chunk.pages().size());
                position += chunk.pages().size();
            }
            long plainBytes = described.stream()
                    .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                    .sum();
            return new RowGroup(described, plainBytes, count);
        }

        private void writeFields(GroupType group, Map<?, ?> values) {
            for (int i = 0; i < group.getFieldCount(); i++) {
                Type field = group.getType(i);
                Object value = values.get(field.getName());
                List<?> each = value == null
                        ? List.of()
                        : field.isRepetition(Type.Repetition.REPEATED) ? (List<?>) value : List.of(value);
                if (!each.isEmpty()) {
                    consumer.startField(field.getName(), i);
                    each.forEach(one -> writeValue(field, one));
                    consumer.endField(field.getName(), i);
                }
            }
        }

        private void writeValue(Type type, Object value) {
            if (type instanceof GroupType group) {
                consumer.startGroup();
                writeFields(group, asGroup(group, value));
                consumer.endGroup();
                return;
            }
            switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                case BOOLEAN -> consumer.addBoolean((Boolean) value);
                case INT32 -> consumer.addInteger(((Number) value).intValue());
                case INT64 -> consumer.addLong(((Number) value).longValue());
                default -> consumer.addBinary(Binary.fromConstantByteArray(((String) value).getBytes(UTF_8)));
            }
        }
    }

    /** Parquet spells a map or a list as a group whose only field is a repeated group. */
    private static Map<?, ?> asGroup(GroupType type, Object value) {
        if (!RecordSchemas.isMap(type) && !RecordSchemas.isList(type)) {
            return (Map<?, ?>) value;
        }
        GroupType entry = type.getType(0).asGroupType();
        List<?> entries = value instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .map(pair ->
                                Map.of(entry.getFieldName(0), pair.getKey(), entry.getFieldName(1), pair.getValue()))
                        .toList()
                : ((List<?>) value)
                        .stream()
                                .map(element -> Map.of(entry.getFieldName(0), element))
                                .toList();
        return Map.of(entry.getName(), entries);
    }
}
