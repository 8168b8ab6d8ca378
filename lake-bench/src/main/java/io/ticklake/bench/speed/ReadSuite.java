package io.ticklake.bench.speed;

import static java.util.Objects.requireNonNull;

import io.ticklake.bench.Counters;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import io.ticklake.bench.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One read of a {@link Dataset} by each engine. Before anything is timed, the engine's result must have the checksum of
 * DuckDB's on the plain lake, which is kept beside the data.
 */
@State(Scope.Benchmark)
public abstract class ReadSuite extends Suite {
    @Param
    public Engine engine = Engine.TICKLAKE;

    /** A name that {@link Dataset#of} takes. */
    @Param("quarter")
    public String workload = "quarter";

    /** How many of the workload's sessions to use; 0 for all. */
    @Param("0")
    public int sessions;

    private @Nullable Dataset data;

    @Setup
    public void openAndCheck() throws SQLException, IOException {
        data = Dataset.of(workload, sessions);
        Counters.set("ticks", (double) data.scan().count());
        // JMH runs a subclass, whose name adds a suffix.
        String suite = getClass().getName().replaceAll(".*[.$]|Suite\\w*$", "");
        Path expected =
                Files.createDirectories(data.folder().resolve("checksums")).resolve(suite + variant());
        if (engine == Engine.DUCKDB_PLAIN || !Files.exists(expected)) {
            Files.writeString(expected, Long.toString(run(Engine.DUCKDB_PLAIN, checksum())));
        }
        if (engine != Engine.DUCKDB_PLAIN) {
            Drain.requireSame(engine, run(engine, checksum()), Long.parseLong(Files.readString(expected)));
        }
    }

    @Benchmark
    public long time() throws SQLException, IOException {
        return run(engine, Drain.COUNT);
    }

    @TearDown
    public void close() throws SQLException {
        data().close();
    }

    protected final Dataset data() {
        return requireNonNull(data);
    }

    /** The suite's own parameters, which the expected checksum depends on. */
    protected String variant() {
        return "";
    }

    /** The hash by which results are compared. */
    protected Drain checksum() {
        return Drain.CHECKSUM;
    }

    protected abstract long onTickLake(Drain drain) throws SQLException, IOException;

    protected abstract long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException;

    private long run(Engine by, Drain drain) throws SQLException, IOException {
        return by == Engine.TICKLAKE ? onTickLake(drain) : onDuckDb(by, drain);
    }
}
