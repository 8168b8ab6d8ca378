package io.ticklake.bench.report;

import static java.util.Objects.requireNonNull;

import io.ticklake.bench.replay.CappedJob;
import io.ticklake.bench.replay.ReplayProfile;
import io.ticklake.bench.replay.ReplayProfile.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The sections on where a replay's time and memory go. */
final class ReplaySections {
    private static final double MAX_BYTES_PER_TICK = 1;
    private static final double MAX_MEMORY_GROWTH = 1.25;
    private static final double MAX_TIME_GROWTH = 12;

    private ReplaySections() {}

    static void profile(Bench bench, Block block) throws IOException, InterruptedException, SQLException {
        Timing replay = bench.timeAllocations(Works.REPLAY.trial());
        double allocated = replay.count("gc.alloc.rate.norm") / replay.count("ticks");
        block.table("Replay of the quarter", "Measured", "Target", "");
        block.row("Heap bytes allocated per tick", allocated, "under 1", Block.verdict(allocated < MAX_BYTES_PER_TICK));
        block.row(
                "Million ticks a second",
                Figure.exact(replay.count("ticks") / 1000).over(replay.millis()),
                "",
                "");

        List<String> flags = List.of("-Xmx2g", "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");
        Properties counted =
                bench.java(flags, ReplayProfile.class, bench.folderOf("quarter"), bench.quick() ? 300 : 6000);
        ToLongFunction<Stage> samples = stage -> Long.parseLong(counted.getProperty(stage.name(), "0"));
        long all = Math.max(1, Stream.of(Stage.values()).mapToLong(samples).sum());
        block.table("Stage", "Samples", "Share, %");
        for (Stage stage : Stage.values()) {
            double share = (double) samples.applyAsLong(stage) / all;
            Figure percent = new Figure(share, Math.sqrt(share * (1 - share) / all)).times(100);
            block.row(stage, samples.applyAsLong(stage), percent);
        }
    }

    static void memory(Bench bench, Block block) throws IOException, InterruptedException, SQLException {
        Path quarter = bench.folderOf("quarter");
        Path tenfold = bench.folderOf("tenfold");
        block.table(
                "Job",
                "Quarter, MiB",
                "Tenfold, MiB",
                "Growth",
                "At most " + Figure.text(MAX_MEMORY_GROWTH),
                "Quarter, ms",
                "Tenfold, ms",
                "Growth",
                "At most " + Figure.text(MAX_TIME_GROWTH));
        for (CappedJob job : CappedJob.values()) {
            List<Object> cells = new ArrayList<>(List.of(job));
            Properties small = capped(bench, quarter, job);
            Properties large = bench.quick() ? small : capped(bench, tenfold, job);
            cells.addAll(growth(small, large, "liveMiB", MAX_MEMORY_GROWTH));
            cells.addAll(growth(small, large, "millis", MAX_TIME_GROWTH));
            block.row(cells.toArray());
        }
    }

    private static Properties capped(Bench bench, Path lake, CappedJob job) throws IOException, InterruptedException {
        return bench.java(List.of(CappedJob.HEAP), CappedJob.class, lake, job);
    }

    private static List<Object> growth(Properties small, Properties large, String figure, double limit) {
        double from = Double.parseDouble(requireNonNull(small.getProperty(figure)));
        double to = Double.parseDouble(requireNonNull(large.getProperty(figure)));
        return List.of(from, to, to / from, Block.verdict(to / from <= limit));
    }
}
