package io.ticklake.bench.speed;

import io.ticklake.Lake;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import io.ticklake.bench.Suite;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Export;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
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
 * Ticks into zstd Parquet, by day and sorted by symbol. TickLake's time includes creating the table and the commit. After
 * every run, DuckDB must find the same rows in what was written as it finds in the input.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
public abstract class WritingSuite extends Suite {
    private static final String TABLE = "written";

    @Param({"TICKLAKE", "DUCKDB_PLAIN"})
    public Engine engine = Engine.TICKLAKE;

    /** Ten sessions of the quarter are 3.5 million rows. */
    @Param("10")
    public int sessions = 10;

    private final Path folder = Data.folder("scratch");
    private long expected;

    /** So many sessions of the quarter in time order, made on first use: {@code csv}, or {@code parquet} by DuckDB. */
    public static Path inputFile(int sessions, String format) throws SQLException, IOException {
        Path file = Files.createDirectories(Data.shared("input-" + sessions)).resolve("ticks." + format);
        if (!Files.exists(file)) {
            try (Dataset ticks = Dataset.of("quarter", sessions);
                    DuckDb duckDb = new DuckDb()) {
                if (format.equals("csv")) {
                    Export.of(ticks.scan().inTimeOrder()).to(file);
                } else {
                    duckDb.execute("COPY (FROM " + ticks.from(Engine.DUCKDB_PLAIN) + " ORDER BY ts, symbol) TO "
                            + DuckDb.literal(file) + " (COMPRESSION zstd)");
                }
            }
        }
        return file;
    }

    @Setup
    public void prepare() throws SQLException, IOException {
        String input = prepareInput();
        expected = checksResults() ? checksum(input) : 0;
        Data.delete(Files.createDirectories(folder).resolve(TABLE));
    }

    @Benchmark
    public void time() throws SQLException, IOException {
        if (engine == Engine.TICKLAKE) {
            try (Lake lake = TickLake.open(folder)) {
                onTickLake(lake, TABLE);
            }
        } else {
            try (DuckDb duckDb = new DuckDb()) {
                duckDb.execute("COPY (" + selectWithDate(duckDb) + ") TO " + DuckDb.literal(folder.resolve(TABLE))
                        + " (FORMAT parquet, COMPRESSION zstd, PARTITION_BY date)");
            }
        }
    }

    @TearDown(Level.Iteration)
    public void checkAndRemove() throws SQLException, IOException {
        long found = checksResults()
                ? checksum("read_parquet(" + DuckDb.literal(folder.resolve(TABLE) + "/date=*/*.parquet") + ")")
                : 0;
        Data.delete(folder.resolve(TABLE));
        Drain.requireSame(engine, found, expected);
    }

    /** Makes the input ready, and returns a FROM clause for its rows. */
    protected abstract String prepareInput() throws SQLException, IOException;

    protected abstract void onTickLake(Lake lake, String table) throws IOException;

    /** A query for the rows to write, with their {@code date}. */
    protected abstract String selectWithDate(DuckDb duckDb) throws SQLException;

    private static long checksum(String from) throws SQLException, IOException {
        try (DuckDb duckDb = new DuckDb();
                BufferAllocator allocator = new RootAllocator()) {
            String hashes = "sum(hash(epoch_us(ts), symbol, price, size, side, venue))";
            return duckDb.query(
                    "SELECT (" + hashes + " % 9223372036854775807)::BIGINT FROM " + from, allocator, Drain.CHECKSUM);
        }
    }
}
