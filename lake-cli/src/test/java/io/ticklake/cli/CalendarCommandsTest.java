package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalendarCommandsTest {
    private static final String TRADES = """
            ts,symbol,price,size
            2025-07-01T22:30:00Z,A,1,1
            2025-07-02T14:00:00Z,A,2,1
            2025-07-04T14:00:00Z,A,3,1
            2025-07-07T14:00:00Z,A,4,1
            """;

    @TempDir
    Path folder;

    @Test
    void aCalendarPrintsItsOpenIntervals() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.txt"), "base = XHKG\n2025-12-23 = closed");

        assertThat(csv("calendar", "XHKG", "--from", "2025-12-23", "--to", "2025-12-29"))
                .containsExactly(
                        "date,open,close",
                        "2025-12-23,2025-12-23T01:30:00Z,2025-12-23T04:00:00Z",
                        "2025-12-23,2025-12-23T05:00:00Z,2025-12-23T08:00:00Z",
                        "2025-12-24,2025-12-24T01:30:00Z,2025-12-24T04:00:00Z");
        assertThat(csv("calendar", file, "--from", "2025-12-23", "--to", "2025-12-29"))
                .hasSize(2);
        assertThat(csv("calendar", "XHKG", "--from", "2027-12-31")).hasSize(2);
    }

    @Test
    void whatACalendarDoesNotKnowIsNamed() {
        assertThat(Run.of("calendar", "XHKG", "--from", "2030-01-01"))
                .satisfies(run -> assertThat(run.exit()).isEqualTo(1))
                .satisfies(run -> assertThat(run.err()).contains("2000 to 2027", "2030-01-01"));
        assertThat(Run.of("calendar", "NYSE"))
                .satisfies(run -> assertThat(run.exit()).isEqualTo(2))
                .satisfies(run -> assertThat(run.err()).contains("neither a file nor", "XNYS"));
    }

    @Test
    void everyQueryFollowsIt() throws IOException {
        Path trades = imported("trades", TRADES);
        List<Object> nyse = List.of(trades, "--calendar", "XNYS", "--from", "2025-07-01", "--to", "2025-07-08");

        assertThat(csv("replay", nyse, "--with", "before=prev(price)", "--columns", "price,before"))
                .containsExactly("price,before", "2.0,", "4.0,2.0");
        assertThat(csv("last", nyse, "--before", "2025-07-06", "--columns", "price"))
                .containsExactly("price", "2.0");
        assertThat(Run.ok("explain", nyse, "--output", "jsonl")
                        .rows()
                        .get(0)
                        .get("filesKept")
                        .asInt())
                .isEqualTo(2);
        assertThat(csv("bars", nyse, "--every", "1d", "--fill-gaps", "--columns", "end,close"))
                .containsExactly(
                        "end,close",
                        "2025-07-02T20:00:00.000000Z,2.0",
                        "2025-07-03T17:00:00.000000Z,2.0",
                        "2025-07-07T20:00:00.000000Z,4.0");
        assertThat(csv("coverage", nyse).stream().skip(1).map(line -> line.substring(2, 14)))
                .containsExactly("2025-07-01,0", "2025-07-02,1", "2025-07-03,0", "2025-07-07,1");
    }

    @Test
    void aRangeOfDatesHoldsWholeOvernightSessions() throws IOException {
        List<Object> day = List.of("--calendar", "CME", "--from", "2025-07-02", "--to", "2025-07-03");

        assertThat(csv("bars", imported("trades", TRADES), day, "--every", "1d", "--columns", "ts,open,close"))
                .containsExactly("ts,open,close", "2025-07-01T22:00:00.000000Z,1.0,2.0");
    }

    @Test
    void aMergeKeepsASplitOfTheNight() throws IOException {
        Path actions = imported("actions", "ts,symbol,split\n2025-07-07T04:00:00Z,A,2.5\n");

        assertThat(csv("replay", actions, imported("trades", TRADES), "--calendar", "XNYS", "--columns", "split,price"))
                .containsExactly("split,price", ",2.0", "2.5,", ",4.0");
    }

    @Test
    void aMarketThatNeverClosesGoesOnPastMidnightAndMissesItsSunday() throws IOException {
        Path quotes = imported("quotes", """
                ts,symbol,bid,ask
                2025-03-07T23:59:51Z,A,99,101
                2025-03-08T00:00:02Z,A,100,
                2025-03-10T00:00:02Z,A,98,
                """);

        assertThat(csv(
                        "bars",
                        quotes,
                        "--calendar",
                        "24/7",
                        "--every",
                        "5s",
                        "--price",
                        "bid,ask",
                        "--columns",
                        "close"))
                .containsExactly("close", "100.0", "100.5", "99.5");
        assertThat(csv("coverage", quotes, "--calendar", "24/7")).contains("A,2025-03-09,0,,,,,");
    }

    private Path imported(String name, String text) throws IOException {
        Path table = folder.resolve("lake").resolve(name);
        Run.ok("import", table, Files.writeString(folder.resolve(name + ".csv"), text));
        return table;
    }

    private static List<String> csv(Object... args) {
        return Run.ok(Stream.concat(Stream.of(args), Stream.of("--output", "csv"))
                        .toArray())
                .out()
                .lines()
                .toList();
    }
}
