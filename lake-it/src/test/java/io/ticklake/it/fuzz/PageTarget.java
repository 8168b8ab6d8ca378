package io.ticklake.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.Binder;
import io.ticklake.it.EveryType;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.read.KeptDictionaries;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import io.ticklake.parquet.internal.read.RowGroupReader;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/**
 * Page headers, codecs and encodings. An input is a byte for the column's type, one for the codec, four for the number
 * of rows, and then the pages, which get a footer that agrees. Fetched whole or in pieces, they must give equal values.
 */
final class PageTarget implements Target {
    private static final int PREFIX_BYTES = 2 + Integer.BYTES;
    private static final int SMALL_BUFFER_BYTES = 16;
    private static final String OTHER_TYPES = """
            SELECT i * i AS a, i::INT % 3 AS b, nullif(i, 7) / 8 AS c, i::FLOAT AS d, 'text' || nullif(i, 3) AS e,
              i % 2 = 0 AS f, i::UBIGINT AS g, i::UINTEGER AS h, i::DECIMAL(30, 2) AS j, make_timestamp(i)::TIMESTAMP_MS AS k
            FROM range(40) AS numbers(i)""";

    private final List<SchemaElement> types = new ArrayList<>();
    private final List<byte[]> seeds = new ArrayList<>();

    PageTarget() {
        ObjectStore store = Stores.memory();
        try (Lake lake = Samples.open(store)) {
            TableSpec spec = TableSpec.of(EveryType.SCHEMA)
                    .partitioning(Partitioning.NONE)
                    .fileOptions(FileOptions.DEFAULTS.pageRows(24));
            new EveryType(1).append(lake.createTable(Samples.TABLE, spec), 40);
        }
        addChunksOf(ParquetBytes.unguarded(
                Samples.dataFiles(Samples.objectsOf(store)).get(0)));
        addChunksOf(Samples.writtenByDuckDb(OTHER_TYPES, "PARQUET_VERSION v2, COMPRESSION uncompressed"));
        for (String codec : List.of("snappy", "zstd", "gzip", "brotli", "lz4_raw")) {
            addChunksOf(
                    Samples.writtenByDuckDb("SELECT 'text' || i % 9 AS a FROM range(90) t(i)", "COMPRESSION " + codec));
        }
    }

    @Override
    public List<byte[]> seeds() {
        return seeds;
    }

    @Override
    public void read(byte[] input) {
        if (input.length >= PREFIX_BYTES) {
            byte[] content = fileOf(input);
            ParquetFile file =
                    ParquetFile.open(Samples.storeOf(Map.of("f", content)), "f", content.length, new Meter());
            assertThat(values(file, Integer.MAX_VALUE)).isEqualTo(values(file, SMALL_BUFFER_BYTES));
        }
    }

    private byte[] fileOf(byte[] input) {
        SchemaElement type = types.get(Byte.toUnsignedInt(input[0]) % types.size());
        CompressionCodec codec = CompressionCodec.findByValue(input[1] & 7);
        int rows = ByteBuffer.wrap(input).getInt(2);
        int length = input.length - PREFIX_BYTES;
        ByteSink file = ParquetBytes.begin();
        ColumnMetaData chunk = new ColumnMetaData(
                type.type, List.of(), List.of(type.name), codec, rows, Integer.MAX_VALUE, length, file.size());
        file.write(input, PREFIX_BYTES, length);
        var group =
                new org.apache.parquet.format.RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), length, rows);
        return ParquetBytes.finish(
                file,
                new FileMetaData(1, List.of(new SchemaElement("s").setNum_children(1), type), rows, List.of(group)));
    }

    private static Object[] values(ParquetFile file, int maxBufferBytes) {
        RowGroupPlan plan = new RowGroupPlan(
                new RowGroup(file, 0),
                file.schema().columns(),
                Binder.bind(Filter.all(), file.schema()),
                0,
                maxBufferBytes,
                KeptDictionaries.NONE);
        byte[] buffer = new byte[plan.bytes().bufferBytes()];
        plan.bytes().fetchAll(buffer, new Meter());
        Batch batch = new Batch(file.schema());
        try (RowGroupReader reader = new RowGroupReader()) {
            reader.start(plan, buffer);
            int rows = reader.read(batch, Samples.MAX_ROWS);
            return IntStream.range(0, rows)
                    .mapToObj(row -> Values.get(batch.vector(0), row))
                    .toArray();
        }
    }

    private void addChunksOf(byte[] file) {
        FileMetaData footer = ParquetBytes.footerOf(file);
        int element = 1;
        for (ColumnChunk column : footer.row_groups.get(0).columns) {
            ColumnMetaData chunk = column.meta_data;
            int length = (int) chunk.total_compressed_size;
            seeds.add(ByteBuffer.allocate(PREFIX_BYTES + length)
                    .put((byte) types.size())
                    .put((byte) chunk.codec.getValue())
                    .putInt((int) chunk.num_values)
                    .put(file, ParquetBytes.startOf(chunk), length)
                    .array());
            types.add(footer.schema.get(element++));
        }
    }
}
