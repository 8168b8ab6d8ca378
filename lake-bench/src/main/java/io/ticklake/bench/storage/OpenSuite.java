package io.ticklake.bench.storage;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Suite;
import io.ticklake.engine.TickLake;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A new lake opens the latest version of a table that has had many commits, of one file each. */
@State(Scope.Benchmark)
public class OpenSuite extends Suite {
    private static final String TABLE = "ticks";

    @Param({"10", "100", "1000", "10000"})
    public int commits = 10;

    @Param({"0", "30"})
    public int latencyMillis;

    /** The lake whose table has this many commits, made on first use. */
    public static Path lakeWith(int commits) {
        Path folder = Data.folder("log-" + commits);
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.findTable(TABLE).orElseGet(() -> lake.createTable(TABLE, TableSpec.trades()));
            for (long version = table.snapshot().version(); version < commits; version++) {
                CommitSuite.appendTick(table, version);
            }
        }
        return folder;
    }

    private Path folder = Path.of("");

    @Setup
    public void write() {
        folder = lakeWith(commits);
    }

    @Benchmark
    public long time() {
        try (Lake lake = Data.open(folder, latencyMillis)) {
            long version = lake.table(TABLE).snapshot().version();
            if (version != commits) {
                throw new IllegalStateException("The table opened at version " + version + ", not " + commits);
            }
            Counters.set(lake.usage());
            return version;
        }
    }
}
