package io.ticklake.parquet.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Filter;
import io.ticklake.Meter;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.format.FileMarks;
import io.ticklake.parquet.internal.write.ParquetWriter;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A Parquet file in memory, by our writer or by parquet-java's, and our reader over it. */
final class TestFile {
    private static final Configuration HADOOP = new Configuration(false);

    final byte[] bytes;
    private final ObjectStore store = Stores.memory();

    /** Counts the reads of pages. */
    final Meter meter = new Meter();

    TestFile(byte[] bytes) {
        this.bytes = bytes;
        store.putIfAbsent("file", bytes, new Meter());
    }

    /** The rows in their order, in row groups and pages of the spec's sizes. */
    static TestFile ours(TableSpec spec, List<List<Object>> rows) {
        Batch batch = new Batch(spec.schema());
        rows.forEach(row -> IntStream.range(0, row.size()).forEach(i -> Values.add(batch.vector(i), row.get(i))));
        int[] order = IntStream.range(0, rows.size()).toArray();
        int slice = spec.fileOptions().sliceRows();
        ObjectStore store = Stores.memory();
        try (RowGroupEncoder encoder = new RowGroupEncoder(spec.fileOptions());
                ParquetWriter writer = new ParquetWriter(store.upload("file", new Meter()), spec)) {
            for (int from = 0; from < order.length; from += slice) {
                writer.add(encoder.encode(batch, order, from, Math.min(order.length, from + slice)));
            }
            writer.finish();
        }
        return new TestFile(store.get("file", new Meter()));
    }

    /** Values are null or of a field's physical type; a String or {@code byte[]} stands for any array of bytes. */
    static TestFile theirs(
            Path folder, String fields, List<List<Object>> rows, UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Path path = folder.resolve("theirs.parquet");
        try (var writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(path))
                        .withConf(HADOOP)
                        .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                        .withType(schema)
                        .withMinRowCountForPageSizeCheck(1)
                        .withMaxRowCountForPageSizeCheck(1))
                .build()) {
            for (List<Object> row : rows) {
                Group group = new SimpleGroup(schema);
                IntStream.range(0, row.size()).forEach(field -> add(group, field, row.get(field)));
                writer.write(group);
            }
        }
        return new TestFile(Files.readAllBytes(path));
    }

    /** The same pages under a changed footer. */
    TestFile withFooter(Consumer<FileMetaData> change) throws IOException {
        int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        change.accept(footer);
        ByteSink file = new ByteSink();
        file.write(bytes, 0, start);
        Util.writeFileMetaData(footer, file);
        file.writeInt(file.size() - start);
        file.writeInt(FileMarks.MAGIC);
        return new TestFile(Arrays.copyOf(file.array(), file.size()));
    }

    /** As pyarrow and DuckDB write by default. */
    TestFile withoutPageIndex() throws IOException {
        return withFooter(footer -> footer.row_groups.forEach(group -> group.columns.forEach(chunk -> {
            chunk.unsetColumn_index_offset();
            chunk.unsetOffset_index_offset();
        })));
    }

    ParquetFile open() {
        return ParquetFile.open(store, "file", bytes.length, 8, new Meter());
    }

    List<List<Object>> rows() {
        return rows(open().schema(), Filter.all(), Long.MAX_VALUE);
    }

    /** The matching rows as {@link Values#get} gives them, but with binaries in hexadecimal. */
    List<List<Object>> rows(Schema schema, Filter filter, long maxBufferBytes) {
        Batch batch = new Batch(schema);
        try (RowGroupReader reader = new RowGroupReader()) {
            for (RowGroupPlan plan : plans(schema, filter, maxBufferBytes)) {
                byte[] buffer = new byte[plan.bytes().bufferBytes()];
                plan.bytes().fetchAll(buffer, meter);
                reader.start(plan, buffer, meter);
                int step = 37;
                while (reader.read(batch, step) == step) {
                    step = step * 7 % 101;
                }
            }
        }
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, schema.size())
                        .mapToObj(column -> Values.get(batch.vector(column), row))
                        .map(value ->
                                value instanceof byte[] raw ? HexFormat.of().formatHex(raw) : value)
                        .toList())
                .toList();
    }

    List<RowGroupPlan> plans(Schema schema, Filter filter, long maxBufferBytes) {
        ParquetFile file = open();
        Predicate predicate = Binder.bind(filter, schema);
        return IntStream.range(0, file.rowGroupCount())
                .mapToObj(group -> new RowGroupPlan(
                        new RowGroup(file, group),
                        schema.columns(),
                        predicate,
                        0,
                        maxBufferBytes,
                        KeptDictionaries.NONE))
                .toList();
    }

    private static void add(Group group, int field, Object value) {
        if (value instanceof Integer number) {
            group.add(field, number);
        } else if (value instanceof Long number) {
            group.add(field, number);
        } else if (value instanceof Float number) {
            group.add(field, number);
        } else if (value instanceof Double number) {
            group.add(field, number);
        } else if (value instanceof Boolean flag) {
            group.add(field, flag);
        } else if (value != null) {
            group.add(
                    field,
                    Binary.fromConstantByteArray(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value));
        }
    }
}
