package io.ticklake.bench.report;

import io.ticklake.bench.Engine;
import io.ticklake.bench.speed.WritingSuite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table of works by TickLake and by DuckDB, with each one's ratio to DuckDB's faster form. */
final class Comparison {
    private final Bench bench;
    private final Block block;
    private final Chart chart;

    /** Begins the table. Its rows all have a target, or none has. */
    Comparison(Bench bench, Block block, String chartName, boolean targets) {
        this.bench = bench;
        this.block = block;
        this.chart = new Chart(chartName, "TickLake beside DuckDB", "times as fast as DuckDB's faster form");
        List<String> headings =
                new ArrayList<>(List.of("Work", "TickLake, ms", "DuckDB, plain lake", "DuckDB, our files", "Ratio"));
        headings.addAll(targets ? List.of("Target", "") : List.of());
        block.table(headings.toArray(String[]::new));
    }

    /** Measures a work and adds its row. A target of 0 is none. */
    void add(String work, Trial trial, Pace ours, Pace theirs, double target) throws IOException {
        Figure plain = time(trial, Engine.DUCKDB_PLAIN, theirs);
        Figure onOurFiles =
                WritingSuite.class.isAssignableFrom(trial.suite()) ? null : time(trial, Engine.DUCKDB_OURS, theirs);
        Figure tickLake = time(trial, Engine.TICKLAKE, ours);
        Figure ratio = plain.orSmaller(onOurFiles).over(tickLake);
        List<Object> cells =
                new ArrayList<>(List.of(work, tickLake, plain, onOurFiles == null ? "" : onOurFiles, ratio));
        chart.add(work, "Measured", ratio);
        if (target > 0) {
            cells.addAll(List.of(target, Block.verdict(ratio.mean() >= target)));
            chart.add(work, "Target", Figure.exact(target));
        }
        block.row(cells.toArray());
    }

    Chart chart() {
        return chart;
    }

    private Figure time(Trial trial, Engine engine, Pace pace) throws IOException {
        return bench.time(trial.with("engine", engine), pace).millis();
    }
}
