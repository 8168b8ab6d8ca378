package io.ticklake.bench;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Export;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Mapping;
import io.ticklake.importer.Workload;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One CSV file in time order into zstd Parquet, by day and sorted by symbol. Both engines are told the same types.
 * TickLake's time includes creating the table, the file's checksum and the commit. After every run, DuckDB must find the
 * same rows in what was written as it finds in the CSV.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
public class CsvImportSuite extends Suite {
    private static final String TYPES =
            "{ts: 'TIMESTAMP', symbol: 'VARCHAR', price: 'DOUBLE', size: 'INTEGER', side: 'TINYINT', venue: 'VARCHAR'}";
    private static final String HASHES = "SELECT hash(epoch_us(ts), symbol, price, size, side, venue) AS h FROM ";

    @Param({"TICKLAKE", "DUCKDB_PLAIN"})
    public Engine engine = Engine.TICKLAKE;

    /** Twenty sessions of the quarter are 6.9 million rows. */
    @Param("20")
    public int sessions = 20;

    private Path csv = Path.of("");
    private Path target = Path.of("");
    private long expected;

    @Setup
    public void writeCsv() throws SQLException, IOException {
        Path folder = Path.of(System.getProperty("ticklake.benchData", "target/data"))
                .toAbsolutePath()
                .resolve("csv-" + sessions);
        csv = folder.resolve("ticks.csv");
        target = folder.resolve("imported");
        if (!Files.exists(csv)) {
            try (Lake lake = TickLake.open(Stores.memory())) {
                Workload workload = Workload.quarter().sessions(sessions);
                Table table = lake.createTable("ticks", workload.spec());
                workload.appendTo(table);
                Export.of(table.scan().inTimeOrder()).to(csv);
            }
        }
        expected = checksum(readCsv());
        removeTarget();
    }

    @Benchmark
    public void time() throws SQLException {
        if (engine == Engine.TICKLAKE) {
            Mapping typed = Mapping.automatic().type("size", ColumnType.INT32).type("side", ColumnType.INT8);
            try (Lake lake = TickLake.open(requireNonNull(target.getParent()))) {
                Importer.into(lake, target.getFileName().toString())
                        .mapping(typed)
                        .load(csv);
            }
            return;
        }
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("COPY (SELECT *, ts::DATE AS date FROM " + readCsv() + " ORDER BY date, symbol, ts) TO "
                    + DuckDb.literal(target) + " (FORMAT parquet, COMPRESSION zstd, PARTITION_BY date)");
        }
    }

    @TearDown(Level.Iteration)
    public void checkAndRemove() throws SQLException, IOException {
        long found = checksum("read_parquet(" + DuckDb.literal(target + "/date=*/*.parquet") + ")");
        removeTarget();
        if (found != expected) {
            throw new IllegalStateException(engine + " wrote rows with the checksum " + found + ", not " + expected);
        }
    }

    private String readCsv() {
        return "read_csv(" + DuckDb.literal(csv) + ", header = true, columns = " + TYPES + ")";
    }

    private static long checksum(String from) throws SQLException, IOException {
        try (DuckDb duckDb = new DuckDb();
                BufferAllocator allocator = new RootAllocator()) {
            return duckDb.query(
                    "SELECT (sum(h) % 9223372036854775807)::BIGINT FROM (" + HASHES + from + ")",
                    allocator,
                    Drain.CHECKSUM);
        }
    }

    private void removeTarget() throws IOException {
        if (Files.exists(target)) {
            try (Stream<Path> paths = Files.walk(target)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
