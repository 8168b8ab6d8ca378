package io.ticklake.bench.report;

import static io.ticklake.bench.report.Pace.BRIEF;
import static io.ticklake.bench.report.Pace.LONG_WARMUP;
import static io.ticklake.bench.report.Pace.PEER;
import static io.ticklake.bench.report.Pace.PEER_SLOW;
import static io.ticklake.bench.report.Pace.PEER_SLOWEST;
import static io.ticklake.bench.report.Pace.SLOW;
import static io.ticklake.bench.report.Pace.STEADY;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.Suite;
import io.ticklake.bench.VendorFile;
import io.ticklake.bench.speed.AsOfSuite;
import io.ticklake.bench.speed.BarsSuite;
import io.ticklake.bench.speed.CoverageSuite;
import io.ticklake.bench.speed.CsvImportSuite;
import io.ticklake.bench.speed.LastBeforeSuite;
import io.ticklake.bench.speed.MergedReplaySuite;
import io.ticklake.bench.speed.ReplaySuite;
import io.ticklake.bench.speed.ScanSuite;
import io.ticklake.bench.speed.SymbolDaySuite;
import io.ticklake.bench.speed.SymbolHistorySuite;
import io.ticklake.bench.speed.WriteSuite;
import java.io.IOException;

/** The sections that compare TickLake with DuckDB. */
final class SpeedSections {
    /** Of the quarter: 6.9 million rows. */
    static final int WRITTEN_SESSIONS = 20;

    /** For work with quotes, which takes DuckDB minutes on the whole quarter. */
    static final int FEW_SESSIONS = 5;

    static final Trial SIX_COLUMNS = Trial.of(ScanSuite.class).with("columns", ScanSuite.SIX);
    static final Trial THREE_COLUMNS = Trial.of(ScanSuite.class).with("columns", ScanSuite.THREE);
    static final Trial DAILY_BARS = Trial.of(BarsSuite.class).with("length", "P1D");
    static final Trial MINUTE_BARS = Trial.of(BarsSuite.class).with("length", "PT1M");
    static final Trial REPLAY = Trial.of(ReplaySuite.class);

    private SpeedSections() {}

    static void targets(Bench bench, Block block) throws IOException {
        Trial write = Trial.of(WriteSuite.class).with("sessions", WRITTEN_SESSIONS);
        Comparison table = new Comparison(bench, block, "speed", /* targets= */ true);
        table.add("Scan six columns to Arrow", SIX_COLUMNS, STEADY, PEER_SLOW, 4);
        table.add("Scan ts, price and size to Arrow", THREE_COLUMNS, STEADY, PEER, 2.5);
        table.add("200 queries of one symbol-day", Trial.of(SymbolDaySuite.class), LONG_WARMUP, PEER, 10);
        table.add("10 queries of one symbol, all days", Trial.of(SymbolHistorySuite.class), LONG_WARMUP, PEER, 10);
        table.add("Daily bars", DAILY_BARS, STEADY, PEER, 2);
        table.add("One-minute bars", MINUTE_BARS, STEADY, PEER_SLOW, 6);
        table.add("Replay four columns in time order", REPLAY, STEADY, PEER_SLOW, 5);
        table.add("Write from Arrow, sorted by symbol", write.with("sorted", true), STEADY, PEER, 1.5);
        table.add("Write from Arrow, in time order", write.with("sorted", false), STEADY, PEER, 1.5);
        table.add(
                "Import CSV in time order",
                Trial.of(CsvImportSuite.class).with("sessions", WRITTEN_SESSIONS),
                SLOW,
                PEER,
                1.5);
        table.add("As-of join, " + FEW_SESSIONS + " sessions", few(AsOfSuite.class), STEADY, PEER_SLOW, 3);
        block.chart(table.chart());
    }

    static void backtesting(Bench bench, Block block) throws IOException {
        Comparison table = new Comparison(bench, block, "backtesting", /* targets= */ false);
        table.add("Quotes and trades as one replay", few(MergedReplaySuite.class), STEADY, PEER_SLOWEST, 0);
        table.add("Each symbol's last tick before a time", few(LastBeforeSuite.class), BRIEF, BRIEF, 0);
        table.add("Coverage by symbol and date", few(CoverageSuite.class), SLOW, PEER_SLOW, 0);
    }

    static void untuned(Bench bench, Block block) throws IOException {
        Comparison table = new Comparison(bench, block, "untuned", /* targets= */ false);
        scanAndReplay(table, "Heavy day", "heavy-day", 0, SLOW, PEER_SLOWEST);
        scanAndReplay(table, "Nullable", Dataset.NULLABLE, WRITTEN_SESSIONS, STEADY, PEER_SLOW);
        if (VendorFile.atHand()) {
            for (VendorFile file : VendorFile.values()) {
                scanAndReplay(table, Block.label(file).replace("Lean", "LEAN"), file.workload(), 0, BRIEF, BRIEF);
            }
        } else {
            block.skipped("the LEAN and Databento files, as TICKLAKE_REFERENCE_DATA is not set");
        }
        block.chart(table.chart());
    }

    private static void scanAndReplay(
            Comparison table, String name, String workload, int sessions, Pace ours, Pace theirs) throws IOException {
        Trial scan = Trial.of(ScanSuite.class).with("columns", ScanSuite.ALL);
        table.add(name + ": scan", scan.with("workload", workload).with("sessions", sessions), ours, theirs, 0);
        table.add(name + ": replay", REPLAY.with("workload", workload).with("sessions", sessions), ours, theirs, 0);
    }

    private static Trial few(Class<? extends Suite> suite) {
        return Trial.of(suite).with("sessions", FEW_SESSIONS);
    }
}
