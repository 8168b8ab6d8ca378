package io.ticklake.bench.report;

import static io.ticklake.bench.report.Pace.BRIEF;
import static io.ticklake.bench.report.Pace.COLD;
import static io.ticklake.bench.report.Pace.COLD_WRITE;
import static io.ticklake.bench.report.Pace.SLOW;
import static io.ticklake.bench.report.Pace.WARM;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.Engine;
import io.ticklake.bench.Suite;
import io.ticklake.bench.VendorFile;
import io.ticklake.bench.speed.AsOfSuite;
import io.ticklake.bench.speed.BarsSuite;
import io.ticklake.bench.speed.ImportSuite;
import io.ticklake.bench.speed.ReplaySuite;
import io.ticklake.bench.speed.ScanSuite;
import io.ticklake.bench.speed.SymbolDaySuite;
import io.ticklake.bench.speed.WriteSuite;
import io.ticklake.bench.speed.WritingSuite;
import java.util.ArrayList;
import java.util.List;

/** The works that several sections time, as TickLake does them. */
final class Works {
    /** Of the quarter, for writes and imports: 3.5 million rows. */
    static final int WRITTEN_SESSIONS = 10;

    /** For work with quotes, which takes DuckDB minutes on the whole quarter. */
    static final int FEW_SESSIONS = 5;

    static final Work REPLAY = new Work("Replay", of(ReplaySuite.class), COLD);
    static final Work SIX_COLUMNS = new Work("Scan six columns", scan(ScanSuite.SIX), WARM);
    static final Work THREE_COLUMNS = new Work("Scan three columns", scan(ScanSuite.THREE), WARM);
    static final Work SYMBOL_DAYS = new Work("200 symbol-days", of(SymbolDaySuite.class), COLD);
    static final Work DAILY_BARS = new Work("Daily bars", of(BarsSuite.class).with("length", "P1D"), WARM);
    static final Work MINUTE_BARS = new Work("Minute bars", of(BarsSuite.class).with("length", "PT1M"), WARM);
    static final Work AS_OF_JOIN = new Work("As-of join", few(AsOfSuite.class), WARM);
    static final Work WRITE_BY_SYMBOL =
            new Work("Write, by symbol", writing(WriteSuite.class).with("sorted", true), COLD_WRITE);
    static final Work WRITE_BY_TIME =
            new Work("Write, by time", writing(WriteSuite.class).with("sorted", false), SLOW);
    static final Work PARQUET_IMPORT =
            new Work("Import Parquet", writing(ImportSuite.class).with("format", "parquet"), SLOW);
    static final Work CSV_IMPORT =
            new Work("Import CSV", writing(ImportSuite.class).with("format", "csv"), SLOW);

    private static final int VARIANT_SESSIONS = 20;

    /** Ticks that TickLake was not tuned on, and the pace for their size. */
    record OtherData(String name, String workload, int sessions, Pace pace) {
        Work of(String work, Trial trial) {
            return new Work(name + ": " + work, trial.with("workload", workload).with("sessions", sessions), pace);
        }
    }

    private Works() {}

    /** The vendors' files are left out unless they are at hand. */
    static List<OtherData> otherData() {
        List<OtherData> all = new ArrayList<>(List.of(
                new OtherData("Nullable", Dataset.NULLABLE, VARIANT_SESSIONS, WARM),
                new OtherData("Eight decimals", Dataset.EIGHT_DECIMALS, VARIANT_SESSIONS, WARM),
                new OtherData("Heavy day", "heavy-day", 0, SLOW)));
        if (VendorFile.atHand()) {
            for (VendorFile file : VendorFile.values()) {
                all.add(new OtherData(Block.label(file).replace("Lean", "LEAN"), file.workload(), 0, BRIEF));
            }
        }
        return all;
    }

    static Trial of(Class<? extends Suite> suite) {
        return Trial.of(suite).with("engine", Engine.TICKLAKE);
    }

    static Trial few(Class<? extends Suite> suite) {
        return of(suite).with("sessions", FEW_SESSIONS);
    }

    static Trial scan(String columns) {
        return of(ScanSuite.class).with("columns", columns);
    }

    private static Trial writing(Class<? extends WritingSuite> suite) {
        return of(suite).with("sessions", WRITTEN_SESSIONS);
    }
}
