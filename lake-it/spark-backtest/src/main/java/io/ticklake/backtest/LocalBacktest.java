package io.ticklake.backtest;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.engine.TickLake;
import java.util.Comparator;
import java.util.List;

/** Runs {@link Momentum} in this JVM. Arguments: {@code LAKE TABLE [TAG]}. */
public final class LocalBacktest {
    private LocalBacktest() {}

    public static void main(String[] args) {
        requireArguments(args);
        try (Lake lake = TickLake.open(args[0])) {
            print(Momentum.run(scan(lake, args)));
        }
    }

    static void requireArguments(String[] args) {
        if (args.length != 2 && args.length != 3) {
            System.err.println("Arguments: LAKE TABLE [TAG]");
            System.exit(2);
        }
    }

    static Scan scan(Lake lake, String[] args) {
        return lake.scan(args[1], args.length == 3 ? SourceOptions.DEFAULTS.tag(args[2]) : SourceOptions.DEFAULTS)
                .select("price");
    }

    static void print(List<Momentum.Result> results) {
        results.stream().sorted(Comparator.comparing(Momentum.Result::symbol)).forEach(System.out::println);
    }
}
