package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacktestCommandsTest {
    @TempDir
    Path folder;

    private Path trades;
    private Path quotes;

    /** The two tables are in different lakes. */
    @BeforeEach
    void importBoth() throws IOException {
        trades = folder.resolve("one/trades");
        quotes = folder.resolve("two/quotes");
        Run.ok("import", trades, Files.writeString(folder.resolve("trades.csv"), """
                ts,symbol,price,size
                2025-03-10T14:00:01Z,A,10,1
                2025-03-10T14:00:30Z,A,13,2
                2025-03-12T14:00:00Z,B,20,5
                """));
        Run.ok("import", quotes, Files.writeString(folder.resolve("quotes.csv"), """
                ts,symbol,bid,ask
                2025-03-10T14:00:00Z,A,9,
                2025-03-10T14:00:01Z,A,,11
                """));
    }

    @Test
    void barsTakeTheirLengthHoursAndPrice() {
        assertThat(csv("bars", trades, "--symbols", "A"))
                .containsExactly(
                        "symbol,ts,end,open,high,low,close,volume,vwap,ticks",
                        "A,2025-03-10T14:00:00.000000Z,2025-03-10T14:01:00.000000Z,10.0,13.0,10.0,13.0,3.0,12.0,2");
        assertThat(csv("bars", trades, "--every", "1d", "--hours", "14:00:10-15:00", "--columns", "symbol,open"))
                .containsExactly("symbol,open", "A,13.0");
        assertThat(csv("bars", quotes, "--ticks", 1, "--price", "bid,ask", "--columns", "close,volume"))
                .containsExactly("close,volume", "10.0,");
        assertThat(Run.of("bars", trades, "--every", "1m", "--ticks", 5).exit()).isEqualTo(2);
        assertThat(Run.of("bars", trades, "--every", "2d").err()).contains("up to one day");
    }

    @Test
    void asOfIsInclusiveStrictFilledOrBounded() {
        List<Object> join = List.of("asof", trades, quotes, "--columns", "bid,ask");
        assertThat(csv(join)).containsExactly("bid,ask", ",11.0", ",11.0", ",");
        assertThat(csv(join, "--strict", "--limit", 1)).containsExactly("bid,ask", "9.0,");
        assertThat(csv(join, "--fill", "--within", "1s")).containsExactly("bid,ask", "9.0,11.0", ",", ",");
    }

    @Test
    void replayMergesTablesAndFingerprintsThemAsTheLibraryDoes() {
        assertThat(csv("replay", quotes, trades + "@1", "--columns", "source,price,ask", "--limit", 3))
                .containsExactly("source,price,ask", "0,,", "0,,11.0", "1,10.0,");
        Run run = Run.ok("replay", quotes, trades, "--fingerprint", "--stats");
        try (Lake one = TickLake.open(trades.getParent());
                Lake two = TickLake.open(quotes.getParent())) {
            assertThat(run.out().strip())
                    .isEqualTo(Replay.of(
                                    two.table("quotes").scan(),
                                    one.table("trades").scan())
                            .fingerprint()
                            .digest());
        }
        assertThat(run.stats().get("rows").asInt()).isEqualTo(5);
    }

    @Test
    void aMergedFingerprintDependsOnTheTicksAndNotOnHowTheyWereAskedFor() {
        String whole = fingerprint();
        assertThat(fingerprint("--limit", 5)).isEqualTo(whole);
        assertThat(fingerprint("--columns", "price,size,bid,ask")).isEqualTo(whole);
        assertThat(fingerprint("--limit", 3))
                .isEqualTo(fingerprint("--to", "2025-03-10T14:00:02Z"))
                .isNotEqualTo(whole);
        assertThat(fingerprint("--columns", "price,bid")).isNotEqualTo(whole);
        assertThat(Run.of("replay", quotes, trades, "--fingerprint", "--columns", "ts,prise")
                        .err())
                .contains("Unknown column 'prise'");
    }

    @Test
    void lastGivesEachSymbolsLastTick() {
        assertThat(csv("last", trades, "--columns", "symbol,price"))
                .containsExactly("symbol,price", "A,13.0", "B,20.0");
        assertThat(csv("last", trades, "--columns", "price", "--before", "2025-03-10T14:00:30Z"))
                .containsExactly("price", "10.0");
        assertThat(csv("last", trades, "--columns", "price", "--before", "2025-03-12"))
                .containsExactly("price", "13.0");
    }

    @Test
    void aMissingSymbolIsToldOnceWhateverTheCommand() {
        for (String command : List.of("scan", "replay", "bars", "last", "explain", "coverage", "symbols")) {
            assertThat(Run.ok(command, trades, "--symbols", "A,B,Z", "--limit", 1)
                            .err())
                    .as(command)
                    .containsOnlyOnce("No tick of")
                    .contains("No tick of Z matches");
        }
        assertThat(Run.ok("asof", trades, quotes, "--symbols", "A,B").err())
                .contains("No tick of B matches in " + quotes);
    }

    @Test
    void aNewTablesDatesAreThoseOfItsZoneUnlessASessionIsGiven() throws IOException {
        Path evening = Files.writeString(
                folder.resolve("evening.csv"), "ts,symbol,lots_amount,price\n2025-03-10 21:00:00,A,1,2\n");
        Path local = folder.resolve("one/local");
        Path utc = folder.resolve("one/utc");

        assertThat(Run.ok("import", local, evening, "--zone", "America/New_York")
                        .err())
                .contains("dates are those of America/New_York");
        Run.ok("import", utc, evening, "--zone", "America/New_York", "--session", "UTC");

        assertThat(csv("scan", local, "--columns", "date")).containsExactly("date", "2025-03-10");
        assertThat(csv("scan", utc, "--columns", "date")).containsExactly("date", "2025-03-11");
        assertThat(Run.ok("bars", local).err()).contains("--size COL");
    }

    @Test
    void symbolsAndCoverageSayWhatIsThereAndWhatIsNot() {
        assertThat(csv("symbols", trades, "--from", "2025-03-11")).containsExactly("symbol", "B");
        assertThat(Run.ok("coverage", trades, "--gap", "10s", "--output", "jsonl").rows().stream()
                        .map(day -> day.get("symbol").asText() + day.get("rows") + " " + day.get("longGaps")))
                .containsExactly("A2 1", "A0 null", "A0 null", "B0 null", "B0 null", "B1 0");
        assertThat(Run.ok("scan", trades, "--symbols", "A,AAPL").err()).contains("No tick of AAPL matches");
    }

    @Test
    void tailPrintsEachCommitsTicksUnderOneHeaderAndTellsOfCorrections() throws IOException {
        Run.ok("delete", trades, "--where", "price = 13");
        Run.ok(
                "import",
                trades,
                Files.writeString(folder.resolve("late.csv"), "ts,symbol,price,size\n2025-03-09T00:00:00Z,C,1,1\n"));

        Run run = Run.ok("tail", trades, "--version", 1, "--idle", "0", "--output", "csv");
        assertThat(run.out().lines().map(line -> line.split(",")[1])).containsExactly("symbol", "A", "A", "B", "C");
        assertThat(run.err()).contains("Version 2 corrected history (DELETE)");
        assertThat(csv(
                        "tail",
                        trades,
                        "--version",
                        1,
                        "--idle",
                        "0",
                        "--symbols",
                        "A,C",
                        "--where",
                        "size = 1",
                        "--columns",
                        "symbol"))
                .containsExactly("symbol", "A", "C");
    }

    private String fingerprint(Object... options) {
        return Run.ok(List.of("replay", quotes, trades, "--fingerprint"), List.of(options))
                .out();
    }

    private static List<String> csv(Object... args) {
        return Run.ok(Stream.concat(Stream.of(args), Stream.of("--output", "csv"))
                        .toArray())
                .out()
                .lines()
                .toList();
    }
}
