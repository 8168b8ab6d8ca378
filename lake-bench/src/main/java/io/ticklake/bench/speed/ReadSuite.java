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
    @Param({"TICKLAKE", "DUCKDB_PLAIN", "DUCKDB_OURS"})
    public Engine engine = Engine.TICKLAKE;

    /** A name that {@link Dataset#of} takes. */
    @Param("quarter")
    public String workload = "quarter";

    /** How many of the workload's sessions to use; 0 for all. */
    @Param("0")
    public int sessions;

    /** What a timed run does with an Arrow result. */
    @Param("COUNT")
    public Drain timedDrain = Drain.COUNT;

    private @Nullable Dataset data;

    @Setup
    public void openAndCheck() throws SQLException, IOException {
        data = Dataset.of(workload, sessions);
        Counters.set("ticks", (double) data.scan().count());
        prepare();
        if (checksResults()) {
            Drain.requireSame(engine, run(engine, checksum()), expected());
        }
    }

    @Benchmark
    public long time() throws SQLException, IOException {
        return run(engine, timedDrain);
    }

    @TearDown
    public void close() throws SQLException {
        data().close();
    }

    protected final Dataset data() {
        return requireNonNull(data);
    }

    /** Opens what the engine needs, so that no timed run has to. */
    protected void prepare() throws SQLException, IOException {
        if (engine == Engine.QUESTDB) {
            data().questDb();
        } else if (engine != Engine.TICKLAKE) {
            data().run("SELECT count(*) FROM " + data().from(engine), Drain.COUNT);
        }
    }

    /** The name of the result: the same for all suites and parameters that must give the same checksum. */
    protected String resultName() {
        // JMH runs a subclass, whose name adds a suffix.
        return getClass().getName().replaceAll(".*[.$]|Suite\\w*$", "");
    }

    /** The hash by which results are compared. */
    protected Drain checksum() {
        return Drain.CHECKSUM;
    }

    protected abstract long onTickLake(Drain drain) throws SQLException, IOException;

    protected abstract long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException;

    protected long onQuestDb(Drain drain) throws SQLException, IOException {
        throw new UnsupportedOperationException("This suite has no query for QuestDB");
    }

    private long expected() throws SQLException, IOException {
        Path file =
                Files.createDirectories(data().shared().resolve("checksums")).resolve(resultName());
        if (!Files.exists(file)) {
            Files.writeString(file, Long.toString(run(Engine.DUCKDB_PLAIN, checksum())));
        }
        return Long.parseLong(Files.readString(file));
    }

    private long run(Engine by, Drain drain) throws SQLException, IOException {
        return switch (by) {
            case TICKLAKE -> onTickLake(drain);
            case DUCKDB_PLAIN, DUCKDB_OURS -> onDuckDb(by, drain);
            case QUESTDB -> onQuestDb(drain);
        };
    }
}
