package io.ticklake.bench.speed;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Release;
import io.ticklake.bench.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.ToLongFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Queries by the last release and by today's code, over the same files. Both must give the same fingerprints. */
@State(Scope.Benchmark)
public class ReleaseSuite extends Suite {
    @Param
    public ReleaseQuery.Work work = ReleaseQuery.Work.REPLAY;

    @Param({"false", "true"})
    public boolean release;

    @Param("quarter")
    public String workload = "quarter";

    /** How many of the workload's sessions to use; 0 for all. */
    @Param("0")
    public int sessions;

    private ToLongFunction<Boolean> query = checked -> 0;

    @Setup
    @SuppressWarnings("unchecked") // The release's class loader shares only the JDK's interfaces with ours.
    public void linkAndCheck() throws IOException, SQLException, ReflectiveOperationException {
        try (Dataset trades = Dataset.of(workload, sessions);
                Dataset quotes = work == ReleaseQuery.Work.AS_OF_JOIN
                        ? Dataset.quotesOf(workload, sessions)
                        : Dataset.of(workload, sessions)) {
            Class<?> linked = release ? Release.linked(ReleaseQuery.class) : ReleaseQuery.class;
            query = (ToLongFunction<Boolean>) linked.getConstructor(String.class, Path.class, Path.class)
                    .newInstance(work.name(), trades.folder(), quotes.folder());
            Path expected = Files.createDirectories(trades.folder().resolve("checksums"))
                    .resolve("Release-" + work);
            long found = query.applyAsLong(true);
            if (!Files.exists(expected)) {
                Files.writeString(expected, Long.toString(found));
            }
            Drain.requireSame(
                    release ? "The release" : "Today's code", found, Long.parseLong(Files.readString(expected)));
        }
    }

    @Benchmark
    public long time() {
        return query.applyAsLong(false);
    }

    @TearDown
    public void close() throws Exception {
        ((AutoCloseable) query).close();
    }
}
