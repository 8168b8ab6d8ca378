package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Importing actions, and the options that apply them. */
class ReferenceDataTest extends ImportFixture {
    private static final String TICKS =
            "ts,symbol,price,size / 2024-01-01T12:00:00Z,A,100,1 / 2024-01-01T12:00:00Z,B,7,1"
                    + " / 2024-01-03T12:00:00Z,A2,50,2 / 2024-01-03T12:00:00Z,B,7,1";

    @Test
    void yahoosDividendsBecomeThoseOfTheirOwnShares() {
        Path history = write(
                "AAPL.csv",
                "Date,Open,High,Low,Close,Volume,Dividends,Stock Splits"
                        + " / 2020-08-06 00:00:00-04:00,1,1,1,1,5,0.0,0.0 / 2020-08-07 00:00:00-04:00,1,1,1,1,5,0.205,0.0"
                        + " / 2020-08-31 00:00:00-04:00,1,1,1,1,5,0.0,4.0 / 2020-11-06 00:00:00-05:00,1,1,1,1,5,0.205,0.0");
        String expected =
                "2020-08-07T04:00:00Z,AAPL,,0.82, / 2020-08-31T04:00:00Z,AAPL,4.0,, / 2020-11-06T05:00:00Z,AAPL,,0.205,";

        Run.ok("import-actions", actions(), history);
        assertThat(rows("replay", actions())).isEqualTo(expected);

        Path dividends = write("dividends.csv", "Date,Dividends / 2020-11-06,0.205 / 2020-08-07,0.205");
        Path splits = write("splits.csv", "Date,Stock Splits / 2020-08-31,4:1");
        Run again =
                Run.ok("import-actions", actions(), dividends, splits, words("--symbol AAPL --zone America/New_York"));
        assertThat(again.err()).contains("Imported 0 ");
        assertThat(rows("replay", actions())).isEqualTo(expected);

        load(history, "--bars 1d");
        assertThat(Run.of("scan", table(), "--adjust", actions()).err()).contains("adjusted already");
    }

    @Test
    void aLaterImportAddsToWhatIsStoredAndCountsNothingTwice() {
        Path splits = write("C.csv", "Date,Stock Splits / 2011-05-09,1:10");
        Run.ok("import-actions", actions(), splits);
        Run.ok("import-actions", actions(), write("a.csv", "Date,Ticker,Dividend Amount / 2011-05-09,C,3"));
        Run.ok(
                "import-actions",
                actions(),
                write("C_2009.csv", "Date,Dividends,Stock Splits,Capital Gains / 2009-01-29 00:00:00Z,0.1,0,0"));

        assertThat(rows("replay", actions()))
                .isEqualTo("2009-01-29T00:00:00Z,C,,0.01, / 2011-05-09T00:00:00Z,C,0.1,3.0,");
        assertThat(Run.of("import-actions", actions(), splits, "--zone", "America/New_York")
                        .err())
                .contains("would count twice");
        assertThat(Run.of(
                                "import-actions",
                                actions(),
                                write("b.csv", "date,symbol,split,special_dividend / 2012-01-03,C,2,1"))
                        .err())
                .contains("'special_dividend'");
    }

    @Test
    void leansStepsBecomeActionsUnderTheTickersOfTheirTime() {
        write("usa/map_files/new.csv", "20100104,old,Q / 20100305,old,Q / 20501231,new,Q");
        write("usa/map_files/new.1.csv", "20000103,new / 20050301,new");
        write(
                "usa/factor_files/new.csv",
                "\uFEFF20100104,0.9,0.142857,1\r / 20100201,0.9,0.142857,70\r / 20100402,0.9,1,10 / 20501231,1,1,0");

        Run.ok("import-actions", actions(), folder.resolve("usa/factor_files"));
        assertThat(rows("replay", actions()))
                .isEqualTo("2005-03-02T05:00:00Z,NEW,,,NEW.1 / 2010-02-02T05:00:00Z,OLD,7.0,,"
                        + " / 2010-03-08T05:00:00Z,OLD,,,NEW / 2010-04-05T04:00:00Z,NEW,,1.0,");

        write("usa/factor_files/x.csv", "20100104,0.9,1 / 20501231,1,1");
        assertThat(Run.of("import-actions", actions(), folder.resolve("usa")).err())
                .contains("x.csv, line 1: a dividend needs the reference price");
        assertThat(Run.of("import-actions", actions(), write("ticks.csv", TICKS))
                        .err())
                .contains("has no column such as 'Dividends'");
    }

    @Test
    void adjustsEveryQuery() {
        load(write("ticks.csv", TICKS), null);
        Run.ok("import", actions(), write("actions.csv", "date,symbol,split,dividend,new_symbol / 2024-01-02,A,2,,A2"));

        assertThat(query("replay", "")).isEqualTo("A,100.0 / B,7.0 / A,100.0 / B,7.0");
        assertThat(query("scan", "--symbols A --where 'price > 60'")).isEqualTo("A,100.0 / A,100.0");
        assertThat(query("replay", "--symbols A2 --adjust-to 2024-01-03")).isEqualTo("A2,50.0 / A2,50.0");
        assertThat(query("last", "--symbols A")).isEqualTo("A,100.0");
        assertThat(rows("bars", table(), "--adjust", actions(), words("--every 1w --columns symbol,low,volume")))
                .isEqualTo("A,100.0,2.0 / B,7.0,2.0");
        assertThat(rows(
                        "asof",
                        table(),
                        table(),
                        "--adjust",
                        actions(),
                        words("--strict --from 2024-01-03 --columns symbol,quote_price")))
                .isEqualTo("A2,50.0 / B,7.0");
        assertThat(Run.ok("scan", table(), "--adjust", actions(), "--symbols", "A,Z")
                        .err())
                .contains("No tick of Z matches");
        assertThat(Run.ok("scan", table(), "--adjust", actions(), "--symbols", "B,A2")
                        .err())
                .contains("No tick of A2 matches", "goes by its ticker at the start");
        assertThat(rows("replay", actions(), table(), "--adjust", actions(), "--columns", "price,split"))
                .isEqualTo("100.0, / 7.0, / ,2.0 / 100.0, / 7.0,");
    }

    @Test
    void aLaterAnchorMergesOnlyIfAllowed() {
        load(write("ticks.csv", TICKS), null);
        Run.ok("import-actions", actions(), write("actions.csv", "date,symbol,split / 2024-01-02,A,2"));
        List<Object> merge = List.of("replay", table(), table(), "--adjust", actions());

        Run.ok(merge);
        assertThat(Run.of(merge, "--adjust-to", "2024-01-03").err()).contains("--allow-look-ahead");
        Run.ok(merge, "--adjust-to", "2024-01-03", "--allow-look-ahead");
        assertThat(Run.of("scan", table(), "--adjust-to", "2024-01-03").err()).contains("need --adjust");
        assertThat(Run.of(merge, "--prices", "price,nope").err()).contains("'nope'");
    }

    @Test
    void aLakesTagPinsTheUniverse() {
        load(write("ticks.csv", TICKS), null);
        Path universe = folder.resolve("lake/universe");
        Run.ok("import", universe, write("u.csv", "date,symbol,member / 2024-01-01,A,1 / 2024-01-02,B,1"));
        Run.ok("tag", table(), "study", "--all-tables");
        Run.ok("import", universe, write("v.csv", "date,symbol,member / 2024-01-03,B,0"));

        assertThat(rows("replay", table(), "--universe", universe, "--columns", "symbol"))
                .isEqualTo("A");
        assertThat(rows("replay", table(), "--universe", universe, words("--columns symbol --tag study")))
                .isEqualTo("A / B")
                .isEqualTo(rows("replay", table() + "@study", "--universe", universe, "--columns", "symbol"));
        assertThat(rows("replay", universe, table(), "--universe", universe, words("--symbols B --columns member")))
                .isEqualTo("1.0 / 0.0");
    }

    private Path actions() {
        return folder.resolve("lake/actions");
    }

    private String query(String command, String options) {
        return rows(command, table(), "--adjust", actions(), "--columns", "symbol,price", words(options));
    }
}
