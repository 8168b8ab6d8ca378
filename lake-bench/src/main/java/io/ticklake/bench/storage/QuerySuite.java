package io.ticklake.bench.storage;

import static java.util.Objects.requireNonNull;

import io.ticklake.Scan;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Suite;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One scan to Arrow, of a few sessions on local disk. */
@State(Scope.Benchmark)
public abstract class QuerySuite extends Suite {
    @Param("quarter")
    public String workload = "quarter";

    @Param("5")
    public int sessions = 5;

    private @Nullable Dataset data;
    private @Nullable Scan scan;

    @Setup
    public void open() throws SQLException, IOException {
        data = Dataset.of(workload, sessions);
        scan = prepare(data);
    }

    @Benchmark
    public long time() throws IOException {
        return requireNonNull(data).run(requireNonNull(scan), Drain.COUNT);
    }

    @TearDown
    public void close() throws SQLException {
        requireNonNull(data).close();
    }

    /** Makes the scan, checks its result and sets its {@link Counters}. */
    protected abstract Scan prepare(Dataset data) throws SQLException, IOException;
}
