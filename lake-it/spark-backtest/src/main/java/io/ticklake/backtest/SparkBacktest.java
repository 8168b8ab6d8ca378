package io.ticklake.backtest;

import io.ticklake.Lake;
import io.ticklake.ScanPiece;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs {@link Momentum} on Spark's executors, with the arguments and the result of {@link LocalBacktest}. */
public final class SparkBacktest {
    /** More pieces than cores, so that one slow piece does not hold up the rest. */
    private static final int PIECES_PER_CORE = 3;

    /** What one piece gave, and the process that ran it. */
    private record Done(String process, List<Momentum.Result> results) implements Serializable {}

    private SparkBacktest() {}

    public static void main(String[] args) {
        LocalBacktest.requireArguments(args);
        try (JavaSparkContext spark = new JavaSparkContext();
                Lake lake = TickLake.open(args[0])) {
            List<ScanPiece> pieces =
                    LocalBacktest.scan(lake, args).splitBySymbols(PIECES_PER_CORE * spark.defaultParallelism());
            List<Done> done = spark.parallelize(pieces, pieces.size())
                    .map(SparkBacktest::run)
                    .collect();
            LocalBacktest.print(
                    done.stream().flatMap(piece -> piece.results().stream()).toList());
            System.out.println(pieces.size() + " pieces ran in "
                    + done.stream().map(Done::process).distinct().count() + " processes");
        }
    }

    /** Runs on an executor. Spark gives each task one core, so the lake gets one thread. */
    private static Done run(ScanPiece piece) {
        try (Lake lake =
                TickLake.open(piece.lake(), LakeOptions.defaults().threads(1).memoryBytes(128 << 20))) {
            return new Done(ManagementFactory.getRuntimeMXBean().getName(), Momentum.run(piece.scan(lake)));
        }
    }
}
