package io.ticklake.bench.report;

import io.ticklake.bench.Data;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import io.ticklake.bench.QuestDbTable;
import io.ticklake.bench.readers.ReaderSuite;
import io.ticklake.bench.readers.ReaderSuite.Library;
import io.ticklake.bench.speed.CachedReplaySuite.Way;
import io.ticklake.bench.speed.ScanSuite;
import io.ticklake.bench.speed.SymbolDaySuite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The race against every peer, for the users' page and the README. */
final class PeerSection {
    private static final Work REPLAY = everyValue(Works.REPLAY);
    private static final Work SCAN = everyValue(Works.SIX_COLUMNS);
    private static final Work SYMBOL_DAYS = everyValue(Works.SYMBOL_DAYS);
    private static final Work DAILY_BARS = everyValue(Works.DAILY_BARS);
    private static final Work MINUTE_BARS = everyValue(Works.MINUTE_BARS);
    private static final List<Work> WORKS = List.of(REPLAY, SCAN, SYMBOL_DAYS, DAILY_BARS, MINUTE_BARS);
    private static final List<String> NAMES = WORKS.stream().map(Work::name).toList();

    /** A system on one form of the data. */
    private record Entrant(String system, Contender contender) {}

    private final Bench bench;
    private final List<Entrant> entrants = new ArrayList<>();

    private String polarsVersion = "";

    private PeerSection(Bench bench) {
        this.bench = bench;
    }

    static void write(Bench bench, Block block) throws IOException, InterruptedException, SQLException {
        PeerSection race = new PeerSection(bench);
        Standings standings = new Standings(NAMES);
        try (Dataset data = bench.dataset("quarter")) {
            race.enterTickLake();
            race.enterQuestDb();
            race.enterPolars(data, block);
            race.enterDuckDb();
            race.enterReaders(block);
            race.run(standings);
            race.addSizes(data, standings);
        }
        standings.writeTable(block);
        block.chart(standings.chart());
        block.text((bench.forks() == 1
                        ? "Each time is from one process."
                        : "`±` is the standard deviation over " + bench.forks() + " processes.")
                + " The peers are " + Machine.libraries() + race.polarsVersion + ".");
        block.summary(standings.summary());
    }

    /** First, as its checks leave the checksums that Polars must match. */
    private void enterTickLake() {
        enter(Standings.TICKLAKE, WORKS);
        enter(Standings.CACHED, List.of(new Work(REPLAY.name(), CacheSection.cached(Way.CURSOR), Pace.WARM)));
        enter(Standings.BATCHES, List.of(new Work(REPLAY.name(), CacheSection.cached(Way.BATCHES), Pace.WARM)));
    }

    private void enterQuestDb() {
        List<Work> works =
                WORKS.stream().map(work -> work.by(Engine.QUESTDB, Pace.WARM)).toList();
        enter("QuestDB", works);
        enter(
                "QuestDB",
                Stream.of(DAILY_BARS, MINUTE_BARS)
                        .map(bars -> bars.by(Engine.QUESTDB, Pace.SLOW_PEER).with("streamed", false))
                        .toList());
    }

    private void enterDuckDb() {
        for (Engine form : List.of(Engine.DUCKDB_PLAIN, Engine.DUCKDB_OURS)) {
            enter(
                    "DuckDB",
                    WORKS.stream().map(work -> work.by(form, Pace.SLOW_PEER)).toList());
        }
    }

    private void enterPolars(Dataset data, Block block) throws IOException, InterruptedException {
        String python = System.getenv("TICKLAKE_PYTHON");
        if (python == null || python.isEmpty()) {
            block.skipped("Polars, as TICKLAKE_PYTHON is not set");
            return;
        }
        String version = Bench.program(List.of(python, "-c", "import polars; print('version=' + polars.__version__)"))
                .getProperty("version");
        for (Path files : bench.cases(
                List.of(data.shared().resolve("plain"), data.folder().resolve(Dataset.TABLE)))) {
            entrants.add(new Entrant("Polars", new Contender(NAMES, checked -> {
                List<String> command = new ArrayList<>(List.of(
                        python,
                        "lake-bench/time_polars.py",
                        files.toString(),
                        checked ? data.shared().resolve("checksums").toString() : ""));
                SymbolDaySuite.queriesOf(data.workload())
                        .forEach(query -> command.add(query.symbol() + "@" + query.date()));
                return Bench.program(command);
            })));
        }
        polarsVersion = ", polars " + version;
    }

    /** They only scan. Delta Kernel needs a log, so it reads only our files. */
    private void enterReaders(Block block) {
        for (boolean ours : bench.cases(List.of(true, false))) {
            if (Jvm.NEWER_JAVA.atHand()) {
                entrants.add(new Entrant(
                        "Hardwood", bench.contender(Jvm.NEWER_JAVA, scanBy(Library.HARDWOOD, ours, Pace.COLD))));
            }
            enter("parquet-java", scanBy(Library.PARQUET_JAVA, ours, Pace.SLOW));
        }
        enter("Delta Kernel", scanBy(Library.DELTA_KERNEL, /* ours= */ true, Pace.SLOW));
        if (!Jvm.NEWER_JAVA.atHand()) {
            block.skipped("Hardwood, as there is no JDK of 21 or later; see TICKLAKE_NEWER_JDK");
        }
    }

    private void enter(String system, List<Work> works) {
        entrants.add(new Entrant(system, bench.contender(works)));
    }

    private void run(Standings standings) throws IOException, InterruptedException {
        bench.race(entrants.stream().map(Entrant::contender).toList());
        for (Entrant entrant : entrants) {
            NAMES.stream()
                    .filter(entrant.contender::does)
                    .forEach(work -> standings.add(entrant.system, work, entrant.contender.millis(work)));
        }
    }

    private void addSizes(Dataset data, Standings standings) throws IOException, SQLException {
        double ticks = (double) data.scan().count();
        Predicate<Path> parquet = file -> file.getFileName().toString().endsWith(".parquet");
        double ours = Data.bytes(data.folder().resolve(Dataset.TABLE), parquet) / ticks;
        double plain = Data.bytes(data.shared().resolve("plain"), parquet) / ticks;
        standings.stores(Standings.TICKLAKE, ours);
        for (Entrant entrant : entrants) {
            if (entrant.system.equals(Standings.CACHED) || entrant.system.equals(Standings.BATCHES)) {
                standings.stores(
                        entrant.system,
                        ours
                                + entrant.contender
                                                .count(REPLAY.name(), "cacheBytes")
                                                .mean()
                                        / ticks);
            }
        }
        standings.stores("QuestDB", QuestDbTable.columnBytes(data) / ticks);
        standings.stores("Polars", plain);
        standings.stores("DuckDB", plain);
    }

    private static List<Work> scanBy(Library library, boolean ours, Pace pace) {
        Trial trial = Trial.of(ReaderSuite.class)
                .with("library", library)
                .with("ours", ours)
                .with("columns", ScanSuite.SIX);
        return List.of(new Work(SCAN.name(), trial, pace));
    }

    private static Work everyValue(Work work) {
        return work.with("timedDrain", Drain.EVERY_VALUE);
    }
}
