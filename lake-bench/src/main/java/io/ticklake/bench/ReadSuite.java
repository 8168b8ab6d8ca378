package io.ticklake.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One read of a {@link Dataset} by each engine. Before anything is timed, the engine's result must equal another's. */
@State(Scope.Benchmark)
public abstract class ReadSuite extends Suite {
    @Param
    public Engine engine = Engine.TICKLAKE;

    @Param("quarter")
    public String workload = "quarter";

    /** How many of the workload's sessions to use; 0 for all. */
    @Param("0")
    public int sessions;

    private @Nullable Dataset data;

    @Setup
    public void openAndCheck() throws SQLException, IOException {
        data = Dataset.of(workload, sessions);
        Engine other = engine == Engine.TICKLAKE ? Engine.DUCKDB_PLAIN : Engine.TICKLAKE;
        long mine = run(engine, checksum());
        long theirs = run(other, checksum());
        if (mine != theirs) {
            throw new IllegalStateException(engine + " gives the checksum " + mine + ", and " + other + " " + theirs);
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

    /** The hash by which results are compared. */
    protected Drain checksum() {
        return Drain.CHECKSUM;
    }

    protected abstract long onTickLake(Drain drain) throws IOException;

    protected abstract long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException;

    private long run(Engine by, Drain drain) throws SQLException, IOException {
        return by == Engine.TICKLAKE ? onTickLake(drain) : onDuckDb(by, drain);
    }
}
