package io.ticklake.examples;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries many parameters side by side. One snapshot serves all threads, so no commit can come between two runs. */
public final class ParameterSweep {
    /** The lengths of the two averages, in ticks. */
    public record Parameters(int fast, int slow) {}

    private ParameterSweep() {}

    public static Map<Parameters, MovingAverage.Result> sweep(Snapshot snapshot, List<Parameters> grid) {
        Scan trades = snapshot.scan();
        return grid.parallelStream()
                .collect(Collectors.toMap(each -> each, each -> MovingAverage.backtest(trades, each.fast, each.slow)));
    }

    public static void main(String[] args) {
        List<Parameters> grid = Stream.of(10, 20, 50)
                .flatMap(fast -> Stream.of(100, 400).map(slow -> new Parameters(fast, slow)))
                .toList();
        try (Lake lake = TickLake.open(args[0])) {
            Snapshot snapshot = lake.table(args[1]).snapshot();
            System.out.println("Version " + snapshot.version() + ", "
                    + Replay.of(snapshot.scan()).fingerprint());
            Map<Parameters, MovingAverage.Result> results = sweep(snapshot, grid);
            grid.forEach(each -> System.out.println(each + " " + results.get(each)));
        }
    }
}
