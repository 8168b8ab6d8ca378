package io.ticklake.bench.speed;

import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.TableSpec;
import io.ticklake.bench.Data;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Suite;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A {@link Recording} on local disk, from the first write until the last commit. DuckDB checks what was stored. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
public class RecordingSuite extends Suite {
    @Param({"false", "true"})
    public boolean keyed;

    @Param("5000000")
    public int ticks = 5_000_000;

    private final Path folder = Data.folder("scratch");
    private long written;

    @Setup(Level.Iteration)
    public void startAfresh() throws IOException {
        Data.delete(folder.resolve(Recording.TABLE));
        if (keyed) {
            try (Lake lake = TickLake.open(folder)) {
                lake.createTable(Recording.TABLE, TableSpec.trades().key(List.of("venue"), OnDuplicate.SKIP));
            }
        }
    }

    @Benchmark
    public void time() {
        written = Recording.run(folder, ticks);
    }

    @TearDown(Level.Iteration)
    public void check() throws SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            String files = DuckDb.literal(folder.resolve(Recording.TABLE) + "/date=*/*.parquet");
            duckDb.execute("SELECT CASE WHEN count(*) = " + ticks + " AND sum(size) = " + written
                    + " THEN true ELSE error('The recording lost or doubled ticks') END FROM read_parquet(" + files
                    + ")");
        }
    }
}
