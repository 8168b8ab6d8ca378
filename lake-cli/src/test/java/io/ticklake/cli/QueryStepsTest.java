package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The options of every query, and the order of their steps. */
class QueryStepsTest extends QueryFixture {
    private static final String TRADES = "ts,symbol,price,size,venue / T10:00:01,A,10,1,X / T10:00:02,A,20,5,Y"
            + " / T10:00:03,A,11,5,X / T10:00:04,A,19,1,Y / T10:01:00,B/C,7,2,X/1";

    @BeforeEach
    void importTables() {
        table("trades", TRADES);
        table("quotes", "ts,symbol,bid,ask / T10:00:00,A,9,11 / T10:00:02.5,A,12,11 / T10:00:05,B/C,6,8");
    }

    @Test
    void stepsRunInTheirOwnOrderWhereverTheyAreWritten() {
        assertThat(query(
                        "bars lake/trades --limit 1 --columns symbol,span --having 'span > 0' --compute 'span=high - low'"
                                + " --where 'price > 20' --with 'price=price * 2' --to 2025-03-10T10:00:04Z"))
                .isEqualTo("A,18.0");
        assertThat(query("scan lake/trades --with p=prev(price) --where 'size = 5' --columns p"))
                .isEqualTo("10.0 / 20.0");
        assertThat(query("scan lake/trades --compute p=prev(price) --where 'size = 5' --columns p"))
                .isEqualTo(" / 20.0");
        assertThat(query("scan lake/trades --with p=prev(price) --from 2025-03-10T10:00:04Z --columns price,p"))
                .isEqualTo("19.0, / 7.0,");
    }

    @Test
    void aFilterThatLooksBackSeesWhatEarlierFiltersKeep() {
        String rising = " --where 'price > prev(price)'";
        assertThat(query("scan lake/trades --columns price --where 'size = 5'" + rising))
                .isEmpty();
        assertThat(query("scan lake/trades --columns price" + rising + " --where 'size = 5'"))
                .isEqualTo("20.0");
        assertThat(query("scan lake/trades --columns price" + rising + " --having 'size = 5'"))
                .isEqualTo("20.0");
    }

    @Test
    void aTailRefusesToLookBackSinceEachCommitWouldStartAnew() {
        assertThat(badUsage("tail lake/trades --idle 0 --where 'price > prev(price)'"))
                .contains("prev or fill");
    }

    @Test
    void aComputedColumnIsSplitAtItsFirstEqualsSign() {
        assertThat(query("last lake/trades --with 'x = venue = `Y`' --compute '\"a=b\"=size >= 2' --columns 'x,a=b'"))
                .isEqualTo("true,false / false,true");
        assertThat(badUsage("scan lake/trades --with price>=3")).contains("does not name its column");
        assertThat(badUsage("scan lake/trades --compute price")).contains("does not name its column");
        assertThat(badUsage("scan lake/trades --with x=1+")).contains("--with");
        assertThat(failure("scan lake/trades --with x=prise")).contains("Unknown column 'prise'");
        assertThat(query("scan lake/trades --having 'venue like `https://a/?b%`'"))
                .isEmpty();
    }

    @Test
    void byHoldsFromTheStartOrFromWhereItsColumnIsComputed() {
        assertThat(query("replay lake/trades --symbols A --with 'up=price - prev(price)' --by venue --columns up"))
                .isEqualTo(" /  / 1.0 / -1.0");
        assertThat(query("bars lake/trades --symbols A --by big --with 'big=size > 1' --columns big,open,close"))
                .isEqualTo("false,10.0,19.0 / true,20.0,11.0");
        assertThat(header("bars lake/trades --by big,venue --with 'big=size > 1'"))
                .startsWith("symbol,big,venue,ts");
        assertThat(failure("bars lake/trades --by vneue")).contains("Unknown column 'vneue'");
    }

    @Test
    void byAddsToATablesSeriesAndTheSymbolAloneDropsThem() {
        table("venues", TRADES, "--series", "venue");
        assertThat(header("bars lake/venues --by big --with 'big=size > 1'")).startsWith("symbol,venue,big,ts");
        assertThat(query("last lake/venues --symbols A --columns price")).isEqualTo("11.0 / 19.0");
        assertThat(query("last lake/venues --symbols A --columns price --by symbol"))
                .isEqualTo("19.0");
    }

    @Test
    void aMergeGivesEachTableTheStepsWhoseColumnsItHas() {
        String merge = "replay lake/trades lake/quotes ";
        assertThat(query(merge + "--where 'price > 15' --columns price,bid"))
                .isEqualTo(",9.0 / 20.0, / ,12.0 / 19.0, / ,6.0");
        assertThat(query(merge + "--where 'price > 15 AND bid < ask AND symbol = `A`' --columns price,bid"))
                .isEqualTo(",9.0 / 20.0, / 19.0,");
        assertThat(query(merge + "--with 'p=(bid + ask) / 2' --with p=price --where 'p < 10.5' --columns source,p"))
                .isEqualTo("1,10.0 / 0,10.0 / 1,7.0 / 0,7.0");
        assertThat(query(merge + "--by venue --with p=prev(price) --having 'p > 0' --columns p"))
                .isEqualTo("10.0 / 20.0");
        assertThat(query(merge + "--where 'date > `2025-03-10`'")).isEmpty();
        assertThat(failure(merge + "--where 'price > 0 AND prise > 0'")).contains("Unknown column 'prise'", "bid");
        assertThat(failure(merge + "--with x=prise")).contains("Unknown column 'prise'");
        assertThat(failure(merge + "--by vneue")).contains("Unknown column 'vneue'");
    }

    @Test
    void aStepOnColumnsOfTwoTablesIsForTheMergedRows() {
        String merge = "replay lake/quotes lake/trades ";
        assertThat(failure(merge + "--where 'price > ask'")).contains("--having", "fill(COLUMN)");
        assertThat(query(merge + "--having 'price > fill(ask)' --columns price"))
                .isEqualTo("20.0 / 19.0");
        assertThat(failure(merge + "--with 'x=price - bid'")).contains("--compute");
        assertThat(query(merge + "--compute 'x=price - fill(bid)' --having 'source = 1' --columns x"))
                .isEqualTo("1.0 / 11.0 / -1.0 / 7.0 / 1.0");
        assertThat(run(merge + "--fingerprint --having 'source = 1' --stats")
                        .stats()
                        .get("rows")
                        .asInt())
                .isEqualTo(5);
    }

    @Test
    void aTestOfTheTimeNeverPassesOverATableThatCallsItOtherwise() {
        run("scan lake/quotes --compute at=ts --columns at,symbol,bid --out lake/other.parquet");
        run("scan lake/other.parquet --time at --into lake/other");
        assertThat(failure("replay lake/trades lake/other --where 'ts < `2025-03-10T10:00:02Z`'"))
                .contains("--where applies to " + path("other") + " too");
    }

    @Test
    void symbolsAndCoverageListSeriesWithAColumnForEachValue() {
        assertThat(query("symbols lake/trades --with 'v=price * size' --where 'v > 50'"))
                .isEqualTo("A");
        assertThat(header("symbols lake/trades --by venue")).isEqualTo("symbol,venue");
        assertThat(query("symbols lake/trades --by n --with 'n=cast(size * 2 as int)'"))
                .isEqualTo("A,2 / A,10 / B/C,4");
        assertThat(header("coverage lake/trades --by venue")).startsWith("symbol,venue,date,rows");
        assertThat(run("coverage lake/trades --by venue --output jsonl").rows())
                .map(day -> day.get("symbol").asText() + " " + day.get("venue").asText() + " " + day.get("rows"))
                .containsExactly("A X 2", "A Y 2", "B/C X/1 1");
        assertThat(failure("coverage lake/trades --by v --with 'v=case when size = 1 then `` end'"))
                .contains("both spelled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"symbols", "coverage"})
    void aListRefusesWhatOnlyTicksCanDo(String command) {
        for (String option :
                new String[] {"--compute x=1", "--having size>1", "--into lake/x", "--describe", "--output arrow"}) {
            assertThat(badUsage(command + " lake/trades " + option))
                    .contains(words(option).get(0));
        }
    }

    @Test
    void explainCostsAPlainScanAndDescribesAnyOther() {
        assertThat(run("explain lake/quotes --where 'bid < ask' --having 'bid > 99' --output jsonl")
                        .rows()
                        .get(0)
                        .get("filesKept")
                        .asInt())
                .isZero();
        assertThat(badUsage("explain lake/trades --with x=size")).contains("--describe");
        assertThat(run("explain lake/trades --with x=size --columns x --describe")
                        .out())
                .contains("with x = size");
        assertThat(badUsage("explain lake/trades --into lake/x")).contains("--into");
    }

    @Test
    void describePrintsThePlanAndRunsNothing() {
        Run run = run("asof lake/trades lake/quotes --columns bid --into lake/x --describe --stats");
        assertThat(run.out()).contains("as-of join for bid", path("quotes") + "@1 for ts, symbol, bid");
        assertThat(run.stats().get("dataBytesRead").asLong()).isZero();
        assertThat(path("x")).doesNotExist();
    }

    @Test
    void aScanNeedsNoOrderUntilAStepDoes() {
        assertThat(run("scan lake/quotes --where 'bid < ask' --having 'bid > 0' --describe")
                        .out())
                .doesNotContain("replay order");
        assertThat(run("scan lake/quotes --where 'bid > prev(bid)' --describe").out())
                .contains("replay order");
    }

    @ParameterizedTest
    @ValueSource(strings = {"scan", "replay", "bars", "last", "coverage", "symbols"})
    void aMissingSymbolIsStillToldAfterFurtherSteps(String command) {
        assertThat(run(command + " lake/trades --symbols A,Z --with x=size --by venue --where x>0 --limit 1")
                        .err())
                .containsOnlyOnce("No tick of")
                .contains("No tick of Z matches");
    }
}
