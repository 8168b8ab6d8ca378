package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a table keeps of its first import, and what it refuses because of that. */
class RememberedMappingTest extends ImportFixture {
    private static final String AT = "2024-01-02T10:00:00Z";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --zone America/New_York | time,symbol,price / 2024-01-02 09:30,A,1 | time,symbol,price / 2024-01-03 09:30,A,2 | | 2024-01-03T14:30:00Z,A,2.0
            --zone America/New_York | time,symbol,price / 2024-01-02 09:30,A,1 | ts,symbol,price / 2024-01-03 09:30,A,2 | --zone America/New_York | 2024-01-03T14:30:00Z,A,2.0
            | time,symbol,price / 29/12/2023 09:30,A,1 | time,symbol,price / 02/01/2024 09:30,A,2 | | 2024-01-02T09:30:00Z,A,2.0
            --names time,symbol,price --scale price=100 | 1704103200,A,150 | 1704189600,A,250 | | @,A,2.5
            --scale price=100 | time,symbol,price / 1704103200,A,150 | time,symbol,price / 1704189600,A,2.5 | --scale price=1e0 | @,A,2.5
            --names time,symbol,price | Zeit,Titel,Kurs / 1704103200,A,1 | Zeit,Titel,Kurs / 1704189600,A,2 | | @,A,2.0
            --names time,symbol,price | 1704103200,A,1 | price,symbol,time / 2,A,1704189600 | | @,A,2.0
            --names time,symbol,price --skip-lines 1 | Title / 1704103200,A,1 | 1704189600,A,2 | --skip-lines 0 | @,A,2.0
            | exch_time,symbol,price / 1704103200,A,1 | recv_time,symbol,price / 1704189600,A,2 | --time recv_time | @,A,2.0
            | time,symbol,price / 1704103200,A,1 | timestamp,ticker,price / 1704189600,A,2 | | @,A,2.0
            --rename Kurs=price --delimiter : | time:symbol:Kurs / 1704103200:A:1 | time:symbol:Kurs / 1704189600:A:2 | | @,A,2.0
            --columns price | time,symbol,price,junk / 1704103200,A,1,x | time,symbol,price,more / 1704189600,A,2,x | | @,A,2.0
            | time,symbol,price / 1704103200,A,1 | time,symbol,price,size / 1704189600,A,2,5 | --add-columns | @,A,2.0
            --preset kraken --symbol A | 1704103200,1,1 | ts,symbol,price / @,A,2 | | @,A,2.0
            """)
    void theSecondNightNeedsNoOptionOrIsToldWhich(
            String options, String first, String second, String advice, String row) {
        load(write("first.csv", first), options);
        follow(write("second.csv", second.replace("@", AT)), null, advice);
        assertThat(replay("ts,symbol,price")).endsWith(" / " + row.replace("@", AT));
    }

    @Test
    void aFileWithoutSymbolsIsNotNamedByItsNameBesideFilesWithThem() {
        write("in/MONDAY.csv", "time,price / 1704103200,1");
        write("in/b.csv", "time,symbol,price / 1704189600,A,2");
        assertThat(refusal(folder.resolve("in"), null)).contains("MONDAY.csv", "--symbol NAME");
        load(folder.resolve("in/b.csv"), null);
        assertThat(refusal(folder.resolve("in/MONDAY.csv"), null)).contains("--symbol NAME");
        load(folder.resolve("in/MONDAY.csv"), "--symbol A");
        assertThat(replay("symbol")).isEqualTo("A / A");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time / 2024-01-01 10:00         | --zone America/New_York | Time (JST) | --time 'Time (JST)'
            Date(UTC+1) / 2024-01-01 10:00  |                         | Date       | --time Date
            time / 2024-01-01T10:00-04:00   |                         | time       |
            """)
    void aLaterFilesBareTimesGetNoZoneThatItsHeaderOrTheFirstFileSpeaksAgainst(
            String first, String options, String header, String laterOptions) {
        load(write("A.csv", first.replace(" / ", ",price / ") + ",1"), options);
        Path later = write("B.csv", header + ",price / 2024-01-02 19:00,2");
        assertThat(refusal(later, laterOptions)).contains("has no zone");
        load(later, Objects.toString(laterOptions, "") + " --zone Asia/Tokyo");
        assertThat(replay("ts")).endsWith(AT);
    }

    @Test
    void aSymbolOrADateThatWasGivenHoldsForThatImportAlone() {
        load(write("a.csv", "time,price / 09:30,1"), "--symbol ES --date 2024-01-02");
        Path next = write("MONDAY.csv", "time,price / 09:30,2");
        assertThat(refusal(next, "--date 2024-01-03")).contains("--symbol NAME");
        assertThat(refusal(next, "--symbol NQ")).contains("--date");
    }

    @Test
    void twoClocksInOneImportAreRefused() {
        write("in/a.csv", "exch_time,symbol / 1704103200,A");
        write("in/b.csv", "recv_time,symbol / 1704189600,A");
        Run run = Run.of("import", table(), folder.resolve("in"));
        assertThat(run.err()).contains("b.csv", "--time recv_time");
        assertThat(replay("ts")).isEqualTo("2024-01-01T10:00:00Z");
    }

    @Test
    void aFilterOnTheKindOfRowIsRememberedAndOneOnSymbolsIsNot() {
        String rows = "time,symbol,action / T0,A,T / T0,B,T / T0,A,C";
        Run.ok(
                "import",
                table(),
                write("a.csv", rows.replace("T0", "1704103200")),
                "--where",
                "action = 'T' and symbol = 'A'");
        assertThat(load(write("b.csv", rows.replace("T0", "1704189600")), null).err())
                .contains("action = 'T'");
        load(write("c.csv", rows.replace("T0", "1704276000")), "--where true");
        assertThat(replay("symbol,action")).isEqualTo("A,T / A,T / B,T / A,T / A,C / B,T");
    }

    @Test
    void laterOptionsHoldOnceUnlessTheyAreToBeRemembered() {
        List<String> options = Arrays.asList(
                "--zone Asia/Tokyo",
                "--zone UTC",
                null,
                "--zone Europe/Paris --remember",
                null,
                "--preset none --zone UTC",
                null);
        for (int day = 1; day <= options.size(); day++) {
            load(write(day + ".csv", "time,symbol / 2024-01-0" + day + " 12:00,A"), options.get(day - 1));
        }
        assertThat(replay("ts").replaceAll("2024-01-0.T|:00:00Z", "")).isEqualTo("03 / 12 / 03 / 11 / 11 / 12 / 11");
        assertThat(Run.ok("history", table(), "--output", "jsonl").rows()).hasSize(options.size() + 1);
    }

    @Test
    void aPresetOfOnesOwnIsRememberedWithoutItsFile() throws IOException {
        Path preset =
                write("desk.preset", "names = time,symbol,price / scale.price = 100 / [*.old] / scale.price = 1000");
        load(write("a.new", "1704103200,A,150"), "--preset " + preset);
        Files.delete(preset);
        load(write("b.old", "1704189600,A,2500"), null);
        assertThat(replay("price")).isEqualTo("1.5 / 2.5");
    }

    @Test
    void barsOfAnotherLengthAreRefused() {
        load(awkward("vendor-bars.csv"), null);
        String header = "time,symbol,open,high,low,close,volume / ";
        assertThat(refusal(write("day.csv", header + "2024-01-03,AAA,1,1,1,1,1"), null))
                .contains("--bars 1d");
        load(write("one.csv", header + "2024-01-02T10:02Z,AAA,1,1,1,1,1"), null);
        follow(
                write("five.csv", header + "2024-01-02T10:05Z,AAA,1,1,1,1,1 / 2024-01-02T10:10Z,AAA,1,1,1,1,1"),
                null,
                "--bars 5m");
        assertThat(replay("end").replaceAll("2024-01-02T10:|:00Z", "")).isEqualTo("01 / 02 / 03 / 10 / 15");
    }

    @Test
    void foldersAndPlaceholdersBecomeColumnsAndADateThatIsOursIsDropped() {
        write("hive/date=2024-01-02/symbol=BTC%2FUSD/venue=01/nyse_0.csv", "time,price / " + AT + ",1");
        write(
                "hive/date=2024-01-03/symbol=B/venue=__HIVE_DEFAULT_PARTITION__/iex_0.csv",
                "time,price / 2024-01-03T10:00Z,2");
        load(folder.resolve("hive"), "--name-pattern {exchange}_*");
        assertThat(rows("replay", table())).isEqualTo(AT + ",BTC/USD,1.0,01,nyse / 2024-01-03T10:00:00Z,B,2.0,,iex");

        Path other = write("more/date=2024-01-05/symbol=B/iex_0.csv", "time,price / 2024-01-04T23:00Z,3");
        follow(other, null, "--rename date=source_date --add-columns");
        assertThat(replay("source_date")).endsWith("2024-01-05");
    }
}
