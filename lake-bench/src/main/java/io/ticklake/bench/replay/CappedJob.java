package io.ticklake.bench.replay;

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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** One job over all ticks of a table, within a memory budget of 64 MiB. Its arguments are a lake's folder and a job. */
public enum CappedJob {
    REPLAY,
    DAILY_BARS,
    MINUTE_BARS,
    REALISED_VARIANCE;

    /** The heap that goes with the budget. */
    public static final String HEAP = "-Xmx100m";

    public static void main(String[] args) throws IOException {
        try (Lake lake = TickLake.open(args[0], LakeOptions.defaults().memoryBytes(64 << 20))) {
            Scan ticks = lake.table(Dataset.TABLE).scan();
            long start = System.nanoTime();
            long result = valueOf(args[1]).run(ticks);
            System.out.println("millis=" + (System.nanoTime() - start) / 1e6);
            System.out.println("result=" + result);
        }
        Path status = Path.of("/proc/self/status");
        if (Files.exists(status)) {
            Files.readAllLines(status).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(line -> System.out.println("peakKiB=" + line.replaceAll("\\D", "")));
        }
    }

    private long run(Scan ticks) {
        return switch (this) {
            case REPLAY -> ReplaySuite.touch(ticks, "price", "size");
            case DAILY_BARS -> count(ticks.bars(Bars.daily()));
            case MINUTE_BARS -> count(ticks.bars(Bars.every(Duration.ofMinutes(1))));
            case REALISED_VARIANCE -> RealisedVariance.bySymbol(ticks).size();
        };
    }

    private static long count(TickSource bars) {
        return Replay.of(bars).run(bar -> {});
    }
}
