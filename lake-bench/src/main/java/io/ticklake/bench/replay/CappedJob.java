package io.ticklake.bench.replay;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.speed.ReplaySuite;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.examples.RealisedVariance;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** One job over all ticks of a table, within a memory budget of 64 MiB. Its arguments are a lake's folder and a job. */
public enum CappedJob {
    REPLAY,
    DAILY_BARS,
    MINUTE_BARS,
    REALISED_VARIANCE,
    /** Each trade joined to the last minute's bar, an expression that looks back, and bars of that. */
    CHAIN;

    /** The heap that goes with the budget. */
    public static final String HEAP = "-Xmx100m";

    private static final AtomicLong LIVE_BYTES = new AtomicLong();

    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0], LakeOptions.defaults().memoryBytes(64 << 20))) {
            Scan ticks = lake.table(Dataset.TABLE).scan();
            Thread watcher = new Thread(CappedJob::watchHeap);
            watcher.setDaemon(true);
            watcher.start();
            long start = System.nanoTime();
            long result = valueOf(args[1]).run(ticks);
            System.out.println("millis=" + (System.nanoTime() - start) / 1e6);
            System.out.println("result=" + result);
        }
        System.out.println("liveMiB=" + (double) LIVE_BYTES.get() / (1 << 20));
    }

    /** Notes the most that full collections leave on the heap. */
    private static void watchHeap() {
        while (true) {
            System.gc();
            LIVE_BYTES.accumulateAndGet(
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum(),
                    Math::max);
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
    }

    private long run(Scan ticks) {
        return switch (this) {
            case REPLAY -> ReplaySuite.touch(ticks, "price", "size");
            case DAILY_BARS -> count(ticks.bars(Bars.daily()));
            case MINUTE_BARS -> count(ticks.bars(Bars.every(Duration.ofMinutes(1))));
            case REALISED_VARIANCE -> RealisedVariance.bySymbol(ticks).size();
            case CHAIN ->
                count(ticks.asOf(ticks.bars(Bars.every(Duration.ofMinutes(1))).select("close"), AsOf.inclusive())
                        .with("move", "abs(price - prev(close))")
                        .bars(Bars.daily().max("move")));
        };
    }

    private static long count(TickSource bars) {
        return Replay.of(bars).run(bar -> {});
    }
}
