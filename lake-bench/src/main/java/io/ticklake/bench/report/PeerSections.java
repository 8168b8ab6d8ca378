package io.ticklake.bench.report;

import io.ticklake.bench.Engine;
import io.ticklake.bench.readers.ReaderSuite;
import io.ticklake.bench.readers.ReaderSuite.Library;
import io.ticklake.bench.speed.ScanSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** The sections on peers other than DuckDB. */
final class PeerSections {
    private static final String POLARS_SCRIPT = "lake-bench/time_polars.py";

    private PeerSections() {}

    static void readers(Bench bench, Block block) throws IOException {
        Optional<Path> jdk = Machine.newerJdk();
        if (jdk.isPresent()) {
            block.text("All on Java " + Machine.versionOf(jdk.get()) + ".");
        } else {
            block.skipped("Hardwood, as there is no JDK of 21 or later; see TICKLAKE_NEWER_JDK");
        }
        Chart chart = new Chart("readers", "Scans by readers on the JVM, each on its faster files", "milliseconds");
        for (String columns : bench.cases(List.of(ScanSuite.SIX, ScanSuite.THREE))) {
            String work = columns.equals(ScanSuite.SIX) ? "Six columns" : "Three columns";
            Trial ours =
                    Trial.of(ScanSuite.class).with("engine", Engine.TICKLAKE).with("columns", columns);
            Figure tickLake = time(bench, ours, Pace.STEADY);
            block.table(work, "Plain lake, ms", "Our files, ms", "TickLake's ratio", "Target", "");
            block.row("TickLake", "", tickLake, "", "", "");
            chart.add(work, "TickLake", tickLake);
            for (Library library : Library.values()) {
                if (library == Library.HARDWOOD && jdk.isEmpty()) {
                    continue;
                }
                Trial peer =
                        Trial.of(ReaderSuite.class).with("library", library).with("columns", columns);
                Pace pace = library == Library.HARDWOOD ? Pace.STEADY : Pace.PEER;
                Figure onOurs = time(bench, peer.with("ours", true), pace);
                Figure onPlain = library == Library.DELTA_KERNEL ? null : time(bench, peer.with("ours", false), pace);
                Figure faster = onOurs.orSmaller(onPlain);
                boolean target = library == Library.HARDWOOD && columns.equals(ScanSuite.SIX);
                String verdict = target ? Block.verdict(tickLake.mean() < faster.mean()) : "";
                block.row(
                        nameOf(library),
                        onPlain == null ? "" : onPlain,
                        onOurs,
                        faster.over(tickLake),
                        target ? "above 1" : "",
                        verdict);
                chart.add(work, nameOf(library), faster);
            }
        }
        block.chart(chart);
    }

    /** TickLake's trial comes first, as it leaves the checksum that the script must match. */
    static void polars(Bench bench, Block block) throws IOException, InterruptedException, SQLException {
        String python = System.getenv("TICKLAKE_PYTHON");
        if (python == null || python.isEmpty()) {
            block.skipped("Polars, as TICKLAKE_PYTHON is not set");
            return;
        }
        record Work(String label, String name, Trial trial) {}
        List<Work> works = List.of(
                new Work("Scan six columns", "Scan-" + ScanSuite.SIX, SpeedSections.SIX_COLUMNS),
                new Work("Scan ts, price and size", "Scan-" + ScanSuite.THREE, SpeedSections.THREE_COLUMNS),
                new Work("Daily bars", "Bars-P1D", SpeedSections.DAILY_BARS),
                new Work("One-minute bars", "Bars-PT1M", SpeedSections.MINUTE_BARS),
                new Work("Four columns in time order", "Replay", SpeedSections.REPLAY));
        List<Figure> ours = new ArrayList<>();
        for (Work work : works) {
            ours.add(bench.time(work.trial.with("engine", Engine.TICKLAKE), Pace.STEADY)
                    .millis());
        }
        String folder = bench.folderOf("quarter").toString();
        Properties polars = bench.program("Polars", List.of(python, POLARS_SCRIPT, folder, bench.quick() ? "1" : "3"));
        block.text("Polars " + polars.getProperty("version") + ".");
        block.table("Work", "TickLake, ms", "Polars, plain lake", "Polars, our files", "Ratio");
        for (int i = 0; i < works.size(); i++) {
            Figure onPlain = Figure.ofSamples(polars.getProperty("plain." + works.get(i).name));
            Figure onOurs = Figure.ofSamples(polars.getProperty("ticks." + works.get(i).name));
            block.row(
                    works.get(i).label,
                    ours.get(i),
                    onPlain,
                    onOurs,
                    onPlain.orSmaller(onOurs).over(ours.get(i)));
        }
    }

    /** Quick mode spares a new JVM for all but Hardwood. */
    private static Figure time(Bench bench, Trial trial, Pace pace) throws IOException {
        Path jdk = Machine.newerJdk().orElse(null);
        boolean spared = bench.quick() && !trial.params().containsValue(Library.HARDWOOD.name());
        return (jdk == null || spared ? bench.time(trial, pace) : bench.timeOnNewerJava(trial, pace, jdk)).millis();
    }

    private static String nameOf(Library library) {
        return switch (library) {
            case PARQUET_JAVA -> "parquet-java";
            case DELTA_KERNEL -> "Delta Kernel";
            case HARDWOOD -> "Hardwood";
        };
    }
}
