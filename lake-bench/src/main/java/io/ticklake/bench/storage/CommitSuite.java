package io.ticklake.bench.storage;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Usage;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Suite;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Appends of one tick each to a new table on local disk, shared out among writers that have a lake each. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
public class CommitSuite extends Suite {
    private static final String TABLE = "commits";

    @Param({"1", "2", "8"})
    public int writers = 1;

    /** Of all writers together; a multiple of their number. */
    @Param("24")
    public int commits = 24;

    @Param({"0", "30"})
    public int latencyMillis;

    private final Path folder = Data.folder("scratch");
    private final List<Lake> lakes = new ArrayList<>();
    private final List<Callable<Usage>> work = new ArrayList<>();

    /** Commits one tick, at a time that depends on its number. */
    static void appendTick(Table table, long number) {
        Instant time = Instant.parse("2025-03-03T15:00:00Z").plusMillis(number);
        table.append(rows -> rows.tick(time, "BAGO").set("price", 101.25).set("size", 100));
    }

    @Setup(Level.Iteration)
    public void open() throws IOException {
        Data.delete(folder.resolve(TABLE));
        try (Lake lake = TickLake.open(folder)) {
            lake.createTable(TABLE, TableSpec.trades());
        }
        for (int writer = 0; writer < writers; writer++) {
            Lake lake = Data.open(folder, latencyMillis);
            Table table = lake.table(TABLE);
            Usage opening = lake.usage();
            lakes.add(lake);
            work.add(() -> {
                IntStream.range(0, commits / writers).forEach(number -> appendTick(table, number));
                return lake.usage().minus(opening);
            });
        }
    }

    @Benchmark
    public void time() throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(writers);
        try {
            Usage usage = new Meter().usage();
            for (Future<Usage> writer : threads.invokeAll(work)) {
                usage = usage.plus(writer.get());
            }
            Counters.set(usage);
            Counters.set("commits", commits);
        } finally {
            threads.shutdown();
        }
    }

    @TearDown(Level.Iteration)
    public void checkAndClose() {
        long ticks = lakes.get(0).table(TABLE).scan().count();
        lakes.forEach(Lake::close);
        lakes.clear();
        work.clear();
        if (ticks != commits) {
            throw new IllegalStateException(commits + " commits left " + ticks + " ticks");
        }
    }
}
