package io.ticklake.bench.report;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.speed.CsvImportSuite;
import io.ticklake.bench.storage.OpenSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the named sections, or all, and rewrites their blocks of docs/benchmarks.md. See lake-bench/report. A section that
 * fails keeps its old block, and the others still run.
 */
public final class Report {
    private static final Path MANUAL = Path.of("docs", "benchmarks.md");
    private static final Path QUICK_PAGE = Path.of("lake-bench", "target", "quick", "benchmarks.md");

    /** Measures something, and says what it found. */
    private interface Section {
        void write(Bench bench, Block block) throws Exception;
    }

    private Report() {}

    public static void main(String[] args) throws IOException, SQLException {
        List<String> names = new ArrayList<>(List.of(args));
        boolean quick = names.remove("--quick");
        if (names.equals(List.of("--make-data")) && !quick) {
            makeData();
            return;
        }
        Map<String, Section> sections = sections();
        if (!sections.keySet().containsAll(names)) {
            System.err.println("Usage: lake-bench/report --make-data | [--quick] [SECTION...]");
            System.err.println("The sections are: " + String.join(" ", sections.keySet()));
            System.exit(2);
        }
        sections.keySet().removeIf(name -> !names.isEmpty() && !names.contains(name));
        if (quick) {
            Files.createDirectories(QUICK_PAGE.getParent());
            Files.writeString(QUICK_PAGE, Files.readString(MANUAL));
        }
        List<String> failed = run(sections, new Bench(quick), new Page(quick ? QUICK_PAGE : MANUAL));
        System.out.println(failed.isEmpty() ? "Wrote " + (quick ? QUICK_PAGE : MANUAL) : "Failed: " + failed);
        System.exit(failed.isEmpty() ? 0 : 1);
    }

    private static Map<String, Section> sections() {
        Map<String, Section> sections = new LinkedHashMap<>();
        sections.put("speed", SpeedSections::targets);
        sections.put("backtesting", SpeedSections::backtesting);
        sections.put("expressions", QuerySections::expressions);
        sections.put("series", QuerySections::series);
        sections.put("release", QuerySections::release);
        sections.put("untuned", SpeedSections::untuned);
        sections.put("readers", PeerSections::readers);
        sections.put("polars", PeerSections::polars);
        sections.put("replay", ReplaySections::profile);
        sections.put("memory", ReplaySections::memory);
        sections.put("pushdown", LayoutSections::pushdown);
        sections.put("small-files", FileSections::smallFiles);
        sections.put("log", FileSections::log);
        sections.put("recording", RecordingSections::recording);
        sections.put("encodings", LayoutSections::encodings);
        return sections;
    }

    private static List<String> run(Map<String, Section> sections, Bench bench, Page page) {
        List<String> failed = new ArrayList<>();
        sections.forEach((name, section) -> {
            long start = System.nanoTime();
            try {
                Block block = new Block();
                section.write(bench, block);
                block.text(
                        bench.quick()
                                ? "_Quick mode: tiny data and one iteration. These figures mean nothing._"
                                : Machine.stamp());
                page.replace(name, block);
                page.replace("versions", Machine.versions());
                System.out.println("== " + name + " took "
                        + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
            } catch (Exception e) {
                System.getLogger("report").log(System.Logger.Level.ERROR, "The section " + name + " failed", e);
                failed.add(name);
            }
        });
        return failed;
    }

    /** The large data, which the sections would otherwise make when they first need it. */
    private static void makeData() throws SQLException, IOException {
        withPlainLake(Dataset.of("quarter", 0));
        withPlainLake(Dataset.of("heavy-day", 0));
        withPlainLake(Dataset.of(Dataset.NULLABLE, SpeedSections.WRITTEN_SESSIONS));
        withPlainLake(Dataset.of("quarter", SpeedSections.FEW_SESSIONS));
        withPlainLake(Dataset.quotesOf("quarter", SpeedSections.FEW_SESSIONS));
        Dataset.of("tenfold", 0).close();
        CsvImportSuite.csv(SpeedSections.WRITTEN_SESSIONS);
        FileSections.LOG_LENGTHS.forEach(OpenSuite::lakeWith);
    }

    private static void withPlainLake(Dataset data) throws SQLException, IOException {
        try (data) {
            System.out.println(
                    data.folder() + ": " + data.files(/* ours= */ false).size() + " days");
        }
    }
}
