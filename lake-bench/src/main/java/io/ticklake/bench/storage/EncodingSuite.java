package io.ticklake.bench.storage;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Suite;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.arrow.ArrowValues;
import io.ticklake.importer.Workload;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import io.ticklake.parquet.internal.read.RowGroupReader;
import io.ticklake.parquet.internal.write.EncodedRowGroup;
import io.ticklake.parquet.internal.write.ParquetWriter;
import io.ticklake.parquet.internal.write.RowGroupEncoder;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One column of one session as one row group, in memory and on one thread, with CRCs. It uses the writer's and the
 * reader's internals, since a table lets nobody choose an encoding.
 */
@State(Scope.Benchmark)
public class EncodingSuite extends Suite {
    /** The prices as decimal(18,2). */
    public static final String DECIMAL_PRICE = "decimal-price";

    private static final int BATCH_ROWS = 8192;

    /** The ways to store a column. Deltas suit only whole numbers, times and decimals. */
    public enum Form {
        PLAIN(Encoding.PLAIN),
        DICTIONARY(Encoding.RLE_DICTIONARY),
        DELTA(Encoding.DELTA_BINARY_PACKED),
        /** What the writer chooses, which may leave out the codec. */
        CHOSEN(null);

        private final @Nullable Encoding encoding;

        Form(@Nullable Encoding encoding) {
            this.encoding = encoding;
        }
    }

    /** Any column of the workload. Every form suits these. */
    @Param({"ts", DECIMAL_PRICE, "size"})
    public String column = "ts";

    @Param
    public Form form = Form.CHOSEN;

    @Param
    public Compression compression = Compression.ZSTD;

    @Param("quarter")
    public String workload = "quarter";

    private final RowGroupReader reader = new RowGroupReader();
    private RowGroupEncoder encoder = new RowGroupEncoder(FileOptions.DEFAULTS);
    private Batch original = new Batch(Schema.of());
    private Batch decoded = original;
    private int[] order = {};
    private byte[] stored = {};
    private @Nullable RowGroupPlan plan;

    @Setup
    public void encodeAndCheck() throws IOException {
        original = load();
        decoded = new Batch(original.schema());
        order = IntStream.range(0, original.size()).toArray();
        encoder = new RowGroupEncoder(FileOptions.DEFAULTS.compression(compression), form.encoding);
        EncodedRowGroup group = encode();
        Counters.set("ticks", order.length);
        Counters.set("bytes", group.byteCount());

        Meter meter = new Meter();
        ObjectStore store = Stores.memory();
        try (ParquetWriter writer = ParquetWriter.unsorted(store.upload("file", meter), original.schema(), Map.of())) {
            writer.add(group);
            ParquetFile file = ParquetFile.open(store, "file", writer.finish().bytes(), meter);
            plan = new RowGroupPlan(new RowGroup(file, 0), original.schema().columns(), Predicate.constant(true), 0);
        }
        stored = new byte[plan.bytes().bufferBytes()];
        plan.bytes().fetchAll(stored, meter);
        reader.start(plan, stored);
        reader.read(decoded, order.length);
        for (int row : order) {
            if (!Objects.equals(Values.get(decoded.vector(0), row), Values.get(original.vector(0), row))) {
                throw new IllegalStateException("Row " + row + " of " + column + " came back changed");
            }
        }
    }

    @Benchmark
    public EncodedRowGroup encode() {
        return encoder.encode(original, order, 0, order.length);
    }

    @Benchmark
    public long decode() {
        reader.start(requireNonNull(plan), stored);
        long rows = 0;
        while (rows < order.length) {
            decoded.clear();
            rows += reader.read(decoded, BATCH_ROWS);
        }
        return rows;
    }

    @TearDown
    public void close() {
        encoder.close();
        reader.close();
    }

    /** The column in the order of its file. */
    private Batch load() throws IOException {
        Workload session = Workload.named(workload).sessions(1);
        boolean decimal = column.equals(DECIMAL_PRICE);
        List<Column> columns = new ArrayList<>(session.spec().schema().columns());
        columns.replaceAll(each -> decimal && each.name().equals("price")
                ? new Column("price", ColumnType.decimal(18, 2), each.nullable())
                : each);
        try (Lake lake = TickLake.open(Data.folder(workload + "-1"));
                BufferAllocator allocator = new RootAllocator()) {
            TableSpec spec = session.spec().schema(new Schema(columns));
            Table table = Data.table(lake, decimal ? DECIMAL_PRICE : Dataset.TABLE, spec, session::appendTo);
            Scan scan = table.scan().select(decimal ? "price" : column);
            Batch batch = new Batch(scan.schema());
            ArrowValues values = new ArrowValues();
            try (ArrowReader arrow = scan.toArrow(allocator)) {
                VectorSchemaRoot root = arrow.getVectorSchemaRoot();
                while (arrow.loadNextBatch()) {
                    values.append(root.getVector(0), 0, root.getRowCount(), batch.vector(0));
                }
            }
            return batch;
        }
    }
}
