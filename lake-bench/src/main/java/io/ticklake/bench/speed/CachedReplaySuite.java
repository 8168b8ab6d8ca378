package io.ticklake.bench.speed;

import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickBatchCursor;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The replay of {@link ReplaySuite} with a replay cache, which each trial first fills. It is checked as it is read from there. */
public class CachedReplaySuite extends ReplaySuite {
    private static final long CACHE_BYTES = 16L << 30;
    private static final int STRATEGIES = 50;

    /** How the ticks are read. The first two use one thread, and the others a lake with the default number. */
    public enum Way {
        CURSOR,
        BATCHES,
        /** With no cache, for comparison. */
        UNCACHED,
        /** Into an empty cache. */
        FILLING,
        STRATEGIES_IN_A_ROW,
        /** Each on a thread of its own. */
        STRATEGIES_AT_ONCE
    }

    @Param
    public Way way = Way.CURSOR;

    private final Path cache = Data.folder("replay-cache");
    private @Nullable Lake lake;
    private @Nullable Scan ticks;

    @Override
    protected void prepare() throws IOException {
        Data.delete(cache);
        LakeOptions options = way == Way.UNCACHED
                ? LakeOptions.defaults()
                : LakeOptions.defaults().replayCache(cache, CACHE_BYTES);
        lake = TickLake.open(
                data().folder().toString(), way == Way.CURSOR || way == Way.BATCHES ? options.threads(1) : options);
        ticks = lake.table(Dataset.TABLE).scan();
        byCursor();
    }

    @Setup(Level.Invocation)
    public void emptyTheCache() throws IOException {
        if (way == Way.FILLING) {
            Data.delete(cache);
        }
    }

    /** Were the cache left empty, the trial would have timed something else. */
    @TearDown(Level.Iteration)
    public void measureTheCache() throws IOException {
        if (way != Way.UNCACHED) {
            long bytes = Data.bytes(cache, file -> true);
            if (bytes == 0) {
                throw new IllegalStateException("The replay left nothing in " + cache);
            }
            Counters.set("cacheBytes", (double) bytes);
        }
    }

    @TearDown
    public void closeLake() throws IOException {
        requireNonNull(lake).close();
        Data.delete(cache);
    }

    @Override
    protected long onTickLake(Drain drain) {
        if (!drain.isTimed()) {
            if (way == Way.BATCHES) {
                Drain.requireSame(way, byBatches(), byCursor());
            }
            return hash(requireNonNull(ticks));
        }
        return switch (way) {
            case CURSOR, UNCACHED, FILLING -> byCursor();
            case BATCHES -> byBatches();
            case STRATEGIES_IN_A_ROW -> strategies(1);
            case STRATEGIES_AT_ONCE -> strategies(STRATEGIES);
        };
    }

    private long byCursor() {
        return touch(requireNonNull(ticks), data().priceColumn(), data().sizeColumn());
    }

    /** The same sum as {@link #touch}. */
    private long byBatches() {
        try (TickBatchCursor batch = requireNonNull(ticks)
                .select("ts", "symbol", data().priceColumn(), data().sizeColumn())
                .replayBatches()) {
            TickBatchCursor.DoubleColumn price = batch.doubleColumn(data().priceColumn());
            TickBatchCursor.LongColumn size = batch.longColumn(data().sizeColumn());
            long sum = 0;
            while (batch.next()) {
                sum += sumOf(batch.size(), batch.timesNanos(), batch.symbolIds(), price.values(), size.values());
            }
            return sum;
        }
    }

    private static long sumOf(int rows, long[] times, int[] symbols, double[] prices, long[] sizes) {
        long sum = 0;
        for (int i = 0; i < rows; i++) {
            sum += times[i] + symbols[i] + Double.doubleToRawLongBits(prices[i]) + sizes[i];
        }
        return sum;
    }

    /** Counts the process's CPU time as {@code cpuMillis}. All strategies must come to the same sum. */
    private long strategies(int threads) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            long start = system.getProcessCpuTime();
            List<CompletableFuture<Long>> sums = Stream.generate(
                            () -> CompletableFuture.supplyAsync(this::byCursor, pool))
                    .limit(STRATEGIES)
                    .toList();
            long first = sums.get(0).join();
            sums.forEach(sum -> Drain.requireSame(way, sum.join(), first));
            Counters.set("cpuMillis", (double) (system.getProcessCpuTime() - start) / 1e6);
            return first;
        } finally {
            pool.shutdown();
        }
    }
}
