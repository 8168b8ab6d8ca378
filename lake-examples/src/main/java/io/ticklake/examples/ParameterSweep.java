package io.ticklake.examples;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tries many parameters side by side. One snapshot serves all threads, so no commit can come between two runs. With the replay
 * cache, the ticks are unpacked and sorted once for all of them, and for the next sweep too.
 */
public final class ParameterSweep {
    /** The lengths of the two averages, in ticks. */
    public record Parameters(int fast, int slow) {}

    private ParameterSweep() {}

    public static Map<Parameters, MovingAverage.Result> sweep(Snapshot snapshot, List<Parameters> grid) {
        Scan trades = snapshot.scan();
        return grid.parallelStream()
                .collect(Collectors.toMap(each -> each, each -> MovingAverage.backtest(trades, each.fast, each.slow)));
    }

    /** Takes a lake, a table, and optionally a folder for the cache. */
    public static void main(String[] args) {
        List<Parameters> grid = Stream.of(10, 20, 50)
                .flatMap(fast -> Stream.of(100, 400).map(slow -> new Parameters(fast, slow)))
                .toList();
        Path cache = Path.of(args.length > 2 ? args[2] : "replay-cache");
        try (Lake lake = TickLake.open(args[0], LakeOptions.defaults().replayCache(cache, 10L << 30))) {
            Snapshot snapshot = lake.table(args[1]).snapshot();
            System.out.println("Version " + snapshot.version() + ", "
                    + Replay.of(snapshot.scan().select("price")).fingerprint());
            Map<Parameters, MovingAverage.Result> results = sweep(snapshot, grid);
            grid.forEach(each -> System.out.println(each + " " + results.get(each)));
            System.out.println("Replay cache: " + lake.usage().replayCacheHits() + " hits, "
                    + lake.usage().replayCacheMisses() + " misses");
        }
    }
}
