package io.ticklake.bench.speed;

import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.TableSpec;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.VectorSchemaRootAppender;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.TearDown;

/** Arrow batches that are already in memory. DuckDB takes them through the C data interface, without a copy. */
public class WriteSuite extends WritingSuite {
    /** A UTC day holds the same ticks as a session, and spares DuckDB the time zone. */
    private static final String DATE = "DATE '1970-01-01' + (epoch_us(ts) // 86400000000)::INTEGER";

    /** Whether the rows come by day and symbol, so that DuckDB is not asked to sort. Otherwise they come in time order. */
    @Param({"true", "false"})
    public boolean sorted = true;

    /** Whether our table has a key. It is all columns, so that no generated tick repeats one. */
    @Param("false")
    public boolean keyed;

    private final BufferAllocator allocator = new RootAllocator();
    private final List<ArrowRecordBatch> batches = new ArrayList<>();
    private Schema schema = new Schema(List.of());

    @TearDown
    public void free() {
        batches.forEach(ArrowRecordBatch::close);
        allocator.close();
    }

    @Override
    protected String prepareInput() throws SQLException, IOException {
        try (Dataset ticks = Dataset.of("quarter", sessions)) {
            // DuckDB keeps the order of its input.
            String from = sorted ? ticks.from(Engine.DUCKDB_PLAIN) : DuckDb.literal(inputFile(sessions, "parquet"));
            ticks.run("FROM " + from, this::keep);
            return from;
        }
    }

    @Override
    protected void onTickLake(Lake lake, String table) throws IOException {
        try (ArrowReader input = new Input()) {
            TableSpec spec = Workload.quarter().spec();
            lake.createTable(table, keyed ? spec.key(spec.schema().names(), OnDuplicate.SKIP) : spec)
                    .append(input);
        }
    }

    @Override
    protected String selectWithDate(DuckDb duckDb) throws SQLException {
        duckDb.register("input", new Input(), allocator);
        return "SELECT *, " + DATE + " AS date FROM input" + (sorted ? "" : " ORDER BY date, symbol, ts");
    }

    /** Copies the batches, which then outlive their source. */
    private long keep(ArrowReader rows) throws IOException {
        schema = rows.getVectorSchemaRoot().getSchema();
        while (rows.loadNextBatch()) {
            try (VectorSchemaRoot copy = VectorSchemaRoot.create(schema, allocator)) {
                copy.allocateNew();
                VectorSchemaRootAppender.append(copy, rows.getVectorSchemaRoot());
                batches.add(new VectorUnloader(copy).getRecordBatch());
            }
        }
        return batches.size();
    }

    /** One pass over the kept batches. */
    private final class Input extends ArrowReader {
        private int next;

        Input() {
            super(WriteSuite.this.allocator);
        }

        @Override
        public boolean loadNextBatch() throws IOException {
            if (next == batches.size()) {
                return false;
            }
            new VectorLoader(getVectorSchemaRoot()).load(batches.get(next++));
            return true;
        }

        @Override
        public long bytesRead() {
            return batches.stream()
                    .limit(next)
                    .mapToLong(ArrowRecordBatch::computeBodyLength)
                    .sum();
        }

        @Override
        protected void closeReadSource() {}

        @Override
        protected Schema readSchema() {
            return schema;
        }
    }
}
