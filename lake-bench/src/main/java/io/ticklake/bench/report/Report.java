package io.ticklake.bench.report;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Runs sections, and writes each out as it ends: those for users into docs/benchmarks.md and the README, and the others into
 * lake-bench/target/report.md. See lake-bench/README.md. A section that fails keeps its old text, and the others still run.
 */
public final class Report {
    private static final int DEFAULT_FORKS = 3;
    private static final String FORKS = "--forks=";

    /** What a section is for. Its name in lower case stands for all of its sections. */
    private enum Group {
        PAGE,
        TARGETS,
        DETAILS
    }

    /** Measures something, and says what it found. */
    private interface Writer {
        void write(Bench bench, Block block) throws Exception;
    }

    private record Section(String name, Group group, Writer writer) {
        Stream<String> names() {
            return Stream.of(name, group.name().toLowerCase(Locale.ROOT));
        }
    }

    private static final List<Section> SECTIONS = List.of(
            new Section("peers", Group.PAGE, PeerSection::write),
            new Section("pushdown", Group.PAGE, LayoutSections::pushdown),
            new Section("small-files", Group.PAGE, FileSections::smallFiles),
            new Section("storage", Group.PAGE, LayoutSections::storage),
            new Section("reads", Group.TARGETS, ReleaseSections::reads),
            new Section("cache", Group.TARGETS, CacheSection::write),
            new Section("launcher", Group.TARGETS, LauncherSection::write),
            new Section("other-data", Group.TARGETS, ReleaseSections::otherData),
            new Section("writes", Group.TARGETS, ReleaseSections::writes),
            new Section("expressions", Group.TARGETS, QuerySections::expressions),
            new Section("series", Group.TARGETS, QuerySections::series),
            new Section("adjusting", Group.TARGETS, QuerySections::adjusting),
            new Section("books", Group.TARGETS, QuerySections::books),
            new Section("recording", Group.TARGETS, RecordingSections::recording),
            new Section("memory", Group.TARGETS, ReplaySections::memory),
            new Section("duckdb", Group.DETAILS, QuerySections::duckDb),
            new Section("profile", Group.DETAILS, ReplaySections::profile),
            new Section("layouts", Group.DETAILS, LayoutSections::layouts),
            new Section("log", Group.DETAILS, FileSections::log),
            new Section("encodings", Group.DETAILS, LayoutSections::encodings));

    private Report() {}

    public static void main(String[] args) throws IOException, SQLException, InterruptedException {
        List<String> names = new ArrayList<>(List.of(args));
        boolean quick = names.remove("--quick");
        String forks = names.stream()
                .filter(arg -> arg.matches(FORKS + "[1-9]\\d?"))
                .findFirst()
                .orElse(FORKS + DEFAULT_FORKS);
        names.remove(forks);
        if (names.equals(List.of("--make-data")) && !quick) {
            Tables.makeAll();
            System.exit(0);
        }
        List<String> known =
                SECTIONS.stream().flatMap(Section::names).distinct().sorted().toList();
        if (!known.containsAll(names)) {
            System.err.println("Usage: lake-bench/report --make-data | [--quick] [--forks=N] [SECTION...]");
            System.err.println("The sections and their groups are: " + String.join(" ", known));
            System.exit(2);
        }
        Bench bench = new Bench(quick, Integer.parseInt(forks.substring(FORKS.length())));
        Pages pages = quick ? Pages.copiedTo(Path.of("lake-bench", "target", "quick")) : Pages.real();
        List<String> failed = new ArrayList<>();
        for (Section section : SECTIONS) {
            if ((names.isEmpty() || section.names().anyMatch(names::contains)) && !run(section, bench, pages)) {
                failed.add(section.name);
            }
        }
        System.out.println(failed.isEmpty() ? "Wrote " + pages : "Failed: " + failed);
        System.exit(failed.isEmpty() ? 0 : 1);
    }

    private static boolean run(Section section, Bench bench, Pages pages) {
        long start = System.nanoTime();
        try {
            Block block = new Block();
            section.writer.write(bench, block);
            block.text(
                    bench.quick()
                            ? "_Quick mode: tiny data and one iteration. These figures mean nothing._"
                            : Machine.stamp());
            if (section.group == Group.PAGE) {
                pages.publish(section.name, block);
            } else {
                pages.report(section.name, block);
            }
            System.out.println(bench.quick() ? "" : block.markdown());
            System.out.println("== " + section.name + " took "
                    + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
            return true;
        } catch (Exception e) {
            System.getLogger("report").log(System.Logger.Level.ERROR, "The section " + section.name + " failed", e);
            return false;
        }
    }
}
