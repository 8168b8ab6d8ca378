package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that invite a wrong reading. Each gives its right values, or a refusal whose advice gives them. */
class AwkwardFilesTest extends ImportFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            days_20240131.csv       | | | 2024-01-02T09:30:00Z / 2024-01-03T09:30:00Z
            midnight.csv            | --date 2024-03-07 | --date-is start | 2024-03-07T23:59:58Z / 2024-03-07T23:59:59Z / 2024-03-08T00:00:01Z
            trading-day.csv         | --time TradingDay,UpdateTime --zone Asia/Shanghai --session Asia/Shanghai@21:00 | --date-is trading | 2024-03-12T13:00:01Z / 2024-03-12T14:59:58Z / 2024-03-13T01:00:01Z / 2024-03-13T06:59:59Z
            dotnet-ticks.csv        | | --time-format dotnet | 2024-01-02T09:30:00Z / 2024-01-02T09:30:01Z
            short-year.csv          | --time-format dd/MM/yy | | 1999-12-30T10:00:00Z / 2000-01-04T10:00:00Z
            short-year.csv          | | --time-format 'd/M/yy' | 1999-12-30T10:00:00Z / 2000-01-04T10:00:00Z
            zone-in-header.csv      | | | 2024-01-02T09:00:00Z
            offset-column.csv       | | | 2024-03-04T20:00:02.5Z / 2024-03-04T23:00:01.12Z
            zone-letters.csv        | | --zone Asia/Kolkata | 2024-03-05T03:45:00Z / 2024-03-05T03:45:01Z
            zone-letters.csv        | --time-format 'yyyy-MM-dd HH:mm:ss z' | --zone Asia/Kolkata | 2024-03-05T03:45:00Z / 2024-03-05T03:45:01Z
            zone-letters-summer.csv | | --zone Europe/London | 2024-07-03T08:30:00Z
            zone-letters-summer.csv | --time-format 'yyyy-MM-dd HH:mm:ss z' --zone Europe/London | | 2024-07-03T08:30:00Z
            zone-letters-twice.csv  | --zone US/Eastern | | 2024-11-03T05:30:00Z / 2024-11-03T06:30:00Z
            zone-letters-twice.csv  | --time-format 'yyyy-MM-dd HH:mm:ss z' --zone America/New_York | | 2024-11-03T05:30:00Z / 2024-11-03T06:30:00Z
            repeated-hour.csv       | --zone America/New_York | | 2024-11-03T04:59:00Z / 2024-11-03T05:10:00Z / 2024-11-03T05:50:00Z / 2024-11-03T06:05:00Z / 2024-11-03T06:45:00Z / 2024-11-03T07:01:00Z
            wall-clock-int96.parquet | --zone America/New_York | | 2024-03-05T14:30:01Z / 2024-03-05T20:59:00Z
            EURUSD_two-clocks.csv   | | | 2024-03-05T10:00:00.12Z / 2024-03-05T10:00:00.87Z / 2024-03-05T10:00:01.05Z
            millisecond-column.csv  | | | 2024-01-08T09:00:00Z / 2024-01-08T09:00:00.5Z
            millisecond-column.csv  | --time ActionDay,UpdateTime,UpdateMillisec | | 2024-01-08T09:00:00Z / 2024-01-08T09:00:00.5Z
            short-clock.csv         | | | 2024-01-02T09:30:03Z / 2024-01-02T10:00:00Z
            timespan.csv            | --date 2024-01-02 | | 2024-01-02T09:30:00.000000001Z
            spaced-fraction.txt     | --names time,price,size --symbol ES | | 2024-01-02T09:30:00.123Z
            hhmm.csv                | | | 2024-03-15T09:31:00Z / 2024-03-15T16:00:00Z
            hhmm.csv                | --time-format clock | | 2024-03-15T09:31:00Z / 2024-03-15T16:00:00Z
            time-of-day.arrow       | | | 2024-01-02T09:30:00Z / 2024-01-02T09:30:01Z
            mixed-epochs.csv        | | | 2024-12-31T23:59:59.123Z / 2025-01-01T00:00:00.123456Z
            databento.bbo-1m.csv    | --preset databento | | 2025-03-14T14:31:00Z / 2025-03-14T15:00:00Z / 2025-03-14T15:30:00Z
            databento-snapshot.mbo.csv | --preset databento | | 2025-03-14T00:00:00Z / 2025-03-14T00:00:00Z / 2025-03-14T00:00:01.0001Z
            """)
    void givesItsTimes(String file, String options, String advice, String expected) {
        follow(awkward(file), options, advice);
        assertThat(replay("ts")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            databento-no-trade.bbo-1m.csv | --preset databento | | ts_event,price,bid_px_00 | ,,99.99 / 2025-03-14T08:01:40.000000001Z,100.0,99.99
            databento.ohlcv-1m.csv | --preset databento | | ts,end | 2025-03-14T14:31:00Z,2025-03-14T14:32:00Z / 2025-03-14T14:32:00Z,2025-03-14T14:33:00Z
            vendor-bars.csv   | --stamped end | | ts,end | 2024-01-02T09:59:00Z,2024-01-02T10:00:00Z / 2024-01-02T10:00:00Z,2024-01-02T10:01:00Z
            newest-first.csv  | | | price | 101.0 / 102.0 / 103.0 / 104.0
            newest-first.csv  | --sequence id | | price | 101.0 / 102.0 / 103.0 / 104.0
            contracts         | --names time,price,size | --name-pattern '{symbol}.Last.txt' | symbol | ES 03-24 / ES 06-24 / ES 03-24
            root-suffix.csv   | | | symbol | QRS.A / QRS.B / QRS
            root-suffix.csv   | --symbol-column SYM_ROOT | --symbol-column SYM_ROOT,SYM_SUFFIX | symbol | QRS.A / QRS.B / QRS
            millisecond-column.csv | | | symbol | zz2405 / zz2405
            binary-price.parquet | --preset nautilus --symbol A | | ts,price | 2024-01-02T10:00:00Z,10.5
            three-headers.csv | | | symbol,end,Close | AAA,2024-01-03T00:00:00Z,10.5 / AAA,2024-01-04T00:00:00Z,10.6
            lines.jsonl       | | | ts,symbol,p | 2024-01-02T00:00:00.123Z,AAAUSDT,1.5 / 2024-01-02T00:00:00.124Z,AAAUSDT,1.6
            null-first        | | | cond | ` / X`
            packed.tar.gz     | --names symbol,time,price | | symbol | AAA / AAA
            BTCUSD_PERP-trades-2025-03-14.csv | --preset binance | | symbol,base_qty | BTCUSD_PERP,0.005
            """)
    void givesItsValues(String file, String options, String advice, String columns, String expected) {
        follow(awkward(file), options, advice);
        assertThat(replay(columns)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            time / 2024-01-02 09:30 | --session America/New_York | --zone America/New_York | 2024-01-02T14:30:00Z
            Time (ET) / 2024-01-02 09:30 | | --zone UTC | 2024-01-02T09:30:00Z
            Gmt time / 2024-07-02 09:30 | --zone Europe/Paris | | 2024-07-02T09:30:00Z
            time / 2024-01-02 09:30+01:00 / 2024-01-02 09:31 | | --zone UTC | 2024-01-02T08:30:00Z / 2024-01-02T09:31:00Z
            time,GMT Offset / 2024-01-02 09:30,5.5 | | --zone-column 'GMT Offset' | 2024-01-02T04:00:00Z
            Date[G],Time[G],GMT Offset / 02-JAN-2024,09:30:00,+11 | | | 2024-01-02T09:30:00Z
            time / 2024-01-02 09:30:00 US/Eastern | | | 2024-01-02T14:30:00Z
            time / 2024-11-03T01:30-05:00[America/New_York] | | | 2024-11-03T06:30:00Z
            time / 2024-07-02 09:30:00 EDT | | | 2024-07-02T13:30:00Z
            time / 2024-07-02 09:30:00 EST | | --zone -05:00 | 2024-07-02T14:30:00Z
            time / 2024-07-02 09:30:00 CST | --zone Asia/Shanghai | | 2024-07-02T01:30:00Z
            time / Tue Jul 02 09:30:00 BST 2024 | --zone Europe/London --time-format 'EEE MMM dd HH:mm:ss zzz yyyy' | | 2024-07-02T08:30:00Z
            time / 2024-11-03 01:10 / 2024-11-03 01:50 | --zone America/New_York | --repeated-hour second | 2024-11-03T06:10:00Z / 2024-11-03T06:50:00Z
            time / 2024-11-03 02:10 / 2024-11-03 01:50 / 2024-11-03 01:10 / 2024-11-03 00:10 | --zone America/New_York | --repeated-hour first | 2024-11-03T04:10:00Z / 2024-11-03T05:10:00Z / 2024-11-03T05:50:00Z / 2024-11-03T07:10:00Z
            TradingDay,time / 20240311,21:00:01 / 20240311,00:30:00 / 20240311,09:00:00 | --zone Asia/Shanghai --session Asia/Shanghai@20:00 | --date-is trading-weekday | 2024-03-08T13:00:01Z / 2024-03-08T16:30:00Z / 2024-03-11T01:00:00Z
            date,time / 2024-03-07,23:00 / 2024-03-07,01:00 | | --date-is calendar | 2024-03-07T01:00:00Z / 2024-03-07T23:00:00Z
            TradingDay,ActionDay,time / 20240313,20240312,21:00:01 | | --time ActionDay,time | 2024-03-12T21:00:01Z
            date,time / 03/06/2022,0931 | --time-format clock | --date-order day-first | 2022-06-03T09:31:00Z
            date,time / 20240102,931 / 20240102,1600 | --time-format clock | --time-format clock-4 | 2024-01-02T09:31:00Z / 2024-01-02T16:00:00Z
            date,time / 20240102,93000123 / 20240102,100000123 | | | 2024-01-02T09:30:00.123Z / 2024-01-02T10:00:00.123Z
            date,time / 20240102,34200 | | --time-format midnight-s | 2024-01-02T09:30:00Z
            Dates / 2024-01-02 | | | 2024-01-02T00:00:00Z
            window_start / 1704187800000000000 | | | 2024-01-02T09:30:00Z
            date,PERMNO / 2024-01-02,7 / 2024-01-03,7 / 2024-01-04,7 | | | 2024-01-02T00:00:00Z / 2024-01-03T00:00:00Z / 2024-01-04T00:00:00Z
            date,time / 2024-01-02,12:59 / 2024-01-02,01:00 | | --date-is calendar | 2024-01-02T01:00:00Z / 2024-01-02T12:59:00Z
            time_s,time_ms / 1704187800,1704187800123 | | | 2024-01-02T09:30:00.123Z
            time / 757503000000000001 | | --time-format kdb | 2024-01-02T09:30:00.000000001Z
            time / 2024010209 | | --time-format yyyyMMddHH | 2024-01-02T09:00:00Z
            time / 45293.3958333333 | | --time-format spreadsheet | 2024-01-02T09:30:00Z
            time / 3/14/25 9:30 PM | | --time-format 'M/d/yy h:mm a' | 2025-03-14T21:30:00Z
            Date,Uhrzeit / 2025-03-14,093000 | | --time Date,Uhrzeit | 2025-03-14T09:30:00Z
            Date,Time,Half / 2025-03-14,1:30:00,PM | | --time Date,Time,Half | 2025-03-14T13:30:00Z
            """)
    void aSpellingGivesItsTimes(String text, String options, String advice, String expected) {
        follow(write("X.csv", text.replace(" / ", ",1 / ").replaceFirst(",1 / ", ",price / ") + ",1"), options, advice);
        assertThat(replay("ts")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            AAPL_2024-01-02.csv        | | AAPL
            AAPL_2024.csv              | | AAPL
            AAPL-trades-2019-01.csv    | | AAPL
            BRK.B 5min (1).csv         | | BRK.B
            US_2000.csv                | --name-pattern '{symbol}.csv' | US_2000
            ES_202406.csv              | --name-pattern '{symbol}.csv' | ES_202406
            ES mar24 trades.csv        | --name-pattern '{symbol} trades.csv' | ES mar24
            SPY_20240102_C_500.csv     | --name-pattern '{symbol}.csv' | SPY_20240102_C_500
            NIFTY BANK.csv             | --name-pattern '{symbol}.csv' | NIFTY BANK
            BTC_eur.csv                | --name-pattern '{symbol}.csv' | BTC_eur
            BAC.PRpA_trades.csv        | --name-pattern '{symbol}_trades.csv' | BAC.PRpA
            msft.csv                   | --name-pattern '{symbol}.csv' | msft
            ^GSPC.csv                  | | ^GSPC
            ES=F Historical Data.csv   | | ES=F
            CME_ES1!, 1D.csv           | | CME_ES1!
            AAPL_1.csv                 | --symbol AAPL | AAPL
            """)
    void aNameGivesAWholeSymbol(String name, String advice, String symbol) {
        follow(write(name, "time,price / 2024-01-02T10:00:00Z,1"), null, advice);
        assertThat(replay("symbol")).isEqualTo(symbol);
    }

    @Test
    void aTimeThatAClockChangeSkipsIsABadRow() {
        assertThat(refusal(write("X.csv", "time,price / 2024-03-10 02:30,1"), "--zone America/New_York"))
                .contains("line 2", "does not exist in America/New_York");
    }

    @Test
    void twoSymbolsOfOneHourDoNotPassForItsTwoOccurrences() {
        Path file = write("in.csv", "time,symbol / 2024-11-03 01:10,A / 2024-11-03 01:50,A / 2024-11-03 01:05,B");
        follow(file, "--zone America/New_York", "--repeated-hour first");
        assertThat(replay("symbol")).isEqualTo("B / A / A");
    }

    @Test
    void aReceiptInARepeatedHourIsTheOneNearItsTick() {
        load(
                write(
                        "X.csv",
                        "time,recv / 2024-11-03 01:59:59,2024-11-03 01:00:01 / 2024-11-03 01:05,2024-11-03 01:05:01"),
                "--zone America/New_York");
        assertThat(replay("recv")).isEqualTo("2024-11-03T06:00:01Z / 2024-11-03T06:05:01Z");
    }

    @Test
    void aColumnsOwnZoneGivesANewTableItsDay() {
        load(awkward("zoned-index.parquet"), null);
        assertThat(Run.ok("describe", table()).out()).contains("Australia/Sydney");
        assertThat(rows("bars", table(), "--every", "1d", "--columns", "ticks")).doesNotContain("/");
    }

    @Test
    void theSummaryGivesTheFirstAndTheLastTime() {
        assertThat(load(awkward("days_20240131.csv"), null).err())
                .contains("2024-01-02T09:30:00Z", "2024-01-03T09:30:00Z");
    }

    @Test
    void vendorsBarsArriveAtTheirEndAndResample() {
        load(awkward("vendor-bars.csv"), null);
        Path trades = folder.resolve("lake/trades");
        Run.ok("import", trades, write("in.csv", "ts,symbol / 2024-01-02T10:00:01Z,AAA / 2024-01-02T10:01:01Z,AAA"));
        assertThat(rows("asof", trades, table(), "--columns", "close")).isEqualTo(" / 12.0");
        assertThat(rows("bars", table(), "--every", "5m", "--columns", "open,high,low,close,volume"))
                .isEqualTo("10.0,15.0,8.0,11.0,150.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            time,o,h,l,c / 2024-01-02T10:00Z,1,2,0,1 | | --bars 1m | 2024-01-02T10:00:00Z,2024-01-02T10:01:00Z
            Date,Open,High,Low,Close,Adj Close / 2024-03-10,1,2,0,1,1 | --zone America/New_York | | 2024-03-10T05:00:00Z,2024-03-11T04:00:00Z
            Date,Open,High,Low,Close / 2024-01-02,1,2,0,1 | --zone America/New_York --session America/New_York@17:00 --stamped end | | 2024-01-01T22:00:00Z,2024-01-02T22:00:00Z
            Date,Open,High,Low,Close / 2024-02-01,1,2,0,1 | --bars 1mo | | 2024-02-01T00:00:00Z,2024-03-01T00:00:00Z
            close_time,open,high,low,close / 2024-01-02T10:05Z,1,2,0,1 | --bars 5m | | 2024-01-02T10:00:00Z,2024-01-02T10:05:00Z
            """)
    void aBarGetsItsStartAndEnd(String text, String options, String advice, String expected) {
        follow(write("X.csv", text), options, advice);
        assertThat(replay("ts,end,open")).isEqualTo(expected + ",1.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2025-01-06 2025-01-13 2025-01-20 2025-01-27 2025-01-30 | --bars 1w | 2025-01-06T00:00:00Z,2025-01-13T00:00:00Z
            2025-01-31 2025-02-28 2025-03-31 2025-04-30 | | 2025-01-01T00:00:00Z,2025-02-01T00:00:00Z
            2025-11-02T00:00-04:00 2025-11-03T00:00-05:00 | | 2025-11-02T04:00:00Z,2025-11-03T05:00:00Z
            2025-11-02T04:00Z 2025-11-02T09:00Z 2025-11-02T13:00Z 2025-11-02T17:00Z | | 2025-11-02T04:00:00Z,2025-11-02T09:00:00Z
            """)
    void theFirstBarEndsNoEarlierThanItsPeriod(String times, String advice, String first) {
        follow(
                write("X.csv", "time,open,high,low,close / " + times.replace(" ", ",1,2,0,1 / ") + ",1,2,0,1"),
                null,
                advice);
        assertThat(replay("ts,end")).startsWith(first + " / ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Open,High,Low,Last                 |
            PX_OPEN,PX_HIGH,PX_LOW,PX_LAST     |
            OpnPric,HghPric,LwPric,ClsPric     |
            Open,High,Low,Close/Last           |
            开盘,最高,最低,收盘                  |
            Open,High,Low,Schluss              | --rename Schluss=close
            """)
    void otherNamesOfTheFourPricesMakeBarsToo(String names, String options) {
        String rows = " / 2024-01-02T10:00Z,1,9,0,2 / 2024-01-02T10:01Z,2,8,1,3 / 2024-01-02T10:02Z,3,7,1,4";
        load(write("X.csv", "time," + names + rows), options);
        assertThat(rows("bars", table(), "--every", "5m", "--columns", "open,high,low,close"))
                .isEqualTo("1.0,9.0,0.0,4.0");
    }

    @Test
    void aBarsOwnLaterCloseIsNotPassedOver() {
        String text = "open_time,close_time,open,high,low,close / 2024-01-02T10:00Z,2024-01-02T10:07Z,1,1,1,1"
                + " / 2024-01-02T10:07Z,2024-01-02T10:08Z,1,1,1,1 / 2024-01-02T10:08Z,2024-01-02T10:18Z,1,1,1,1";
        follow(write("X.csv", text), "--time open_time", "--rename close_time=end");
        assertThat(replay("end")).isEqualTo("2024-01-02T10:07:00Z / 2024-01-02T10:08:00Z / 2024-01-02T10:18:00Z");
    }

    @Test
    void aZoneInTheTitleIsNotTakenForUtc() {
        assertThat(refusal(write("X.csv", "Time Zone: America/New_York / time,price / 2024-01-02 09:30,1"), null))
                .contains("has no zone", "--zone");
    }

    @Test
    void ticksThatCarryTheDaysHighAreNotTakenForBars() {
        String text = "time,last,open,high,low,close / 2024-01-02T10:00:00Z,5,1,9,0,3 / 2024-01-02T10:00:01Z,6,1,9,0,3";
        follow(write("X.csv", text), null, "--bars none");
        assertThat(rows("bars", table(), "--every", "1m", "--columns", "open,high"))
                .isEqualTo("5.0,6.0");
    }

    @Test
    void tiesThatAStableSortLeftInOrderStaySo() {
        load(write("X.csv", "time,id / 1704187805,3 / 1704187805,4 / 1704187801,1 / 1704187801,2"), null);
        assertThat(replay("id")).isEqualTo("1 / 2 / 3 / 4");
    }

    @Test
    void tiesOfANewestFirstFileAreTurnedAcrossPieces() {
        String lines = IntStream.range(0, 30_000)
                .mapToObj(line -> Instant.EPOCH.plusSeconds((29_999 - line) / 7000) + ",A," + (29_999 - line))
                .collect(Collectors.joining(" / ", "ts,symbol,size / ", ""));
        follow(write("in.csv", lines), null, "--order newest-first");
        assertThat(replay("size"))
                .isEqualTo(
                        IntStream.range(0, 30_000).mapToObj(size -> size + ".0").collect(Collectors.joining(" / ")));
    }

    @Test
    void namesThatContradictTheHeaderAreTakenOnlyOnceItIsSkipped() {
        follow(write("X.csv", "time,size,price / 1704187800,5,100"), "--names time,price,size", "--skip-lines 1");
        assertThat(replay("price")).isEqualTo("5.0");
    }

    @Test
    void twoStrayQuotesSwallowNoRows() {
        Path file = write(
                "in.csv",
                "ts,symbol,price,note / 2024-01-02T10:00Z,A,1,\" / 2024-01-02T10:01Z,A,2,x / 2024-01-02T10:02Z,A,3,x"
                        + " / 2024-01-02T10:03Z,A,4,\" / 2024-01-02T10:04Z,A,5,x");
        follow(file, null, "--quotes none");
        assertThat(replay("price")).isEqualTo("1.0 / 2.0 / 3.0 / 4.0 / 5.0");
    }

    @Test
    void aHeaderBelowTheLinesThatAreSearchedIsFoundByTheAdvice() {
        Path file = write("in.csv", "Some words / ".repeat(101) + "ts,symbol / 2024-01-02T10:00Z,A");
        follow(file, null, "--skip-lines 99");
        assertThat(replay("symbol")).isEqualTo("A");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "arrow"})
    void anExportComesBackAsTheSameTable(String format) {
        load(
                write(
                        "in.csv",
                        "time,symbol,px,qty,note / 2024-01-02 23:30,@ES#,1.5,2,'=x / 2024-01-02 23:31,@ES#,2.5,3,-"),
                "--zone America/New_York");
        Path exported = folder.resolve("out." + format);
        Path copy = folder.resolve("lake/copy");
        Run.ok("replay", table(), "--out", exported);
        Run.ok("import", copy, exported, format.equals("csv") ? List.of("--session", "America/New_York") : List.of());
        assertThat(rows("replay", copy)).isEqualTo(rows("replay", table())).contains("@ES#");
        assertThat(Run.ok("replay", copy, "--output", "jsonl")
                        .rows()
                        .get(0)
                        .get("note")
                        .asText())
                .isEqualTo("'=x");
        assertThat(rows("bars", copy, "--every", "1d")).isEqualTo(rows("bars", table(), "--every", "1d"));
    }
}
