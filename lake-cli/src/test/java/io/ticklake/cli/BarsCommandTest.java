package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BarsCommandTest extends QueryFixture {
    private static final String DAYS =
            "ts,symbol,price,size / 2025-03-07T15:00:00Z,A,1,1 / T15:00:00,A,2,1 / T15:05:00,A,3,1"
                    + " / 2025-03-14T15:00:00Z,A,4,1 / 2025-04-01T15:00:00Z,A,5,1";

    @Test
    void barsLastWeeksMonthsAndQuarters() {
        table("t", DAYS);
        assertThat(query("bars lake/t --every 1w --columns date,open,close"))
                .isEqualTo("2025-03-03,1.0,1.0 / 2025-03-10,2.0,4.0 / 2025-03-31,5.0,5.0");
        assertThat(query("bars lake/t --every 1mo --columns date,ticks")).isEqualTo("2025-03-01,4 / 2025-04-01,1");
        assertThat(query("bars lake/t --every 3mo --columns date,ticks")).isEqualTo("2025-01-01,4 / 2025-04-01,1");
        assertThat(badUsage("bars lake/t --every 1y")).contains("1w or 3mo");
        assertThat(badUsage("bars lake/t --every 0mo")).contains("positive");
    }

    @Test
    void aRangeLeavesOutStoredBarsThatEndAfterIt() {
        table("t", DAYS);
        run("bars lake/t --every 1d --into lake/days");
        run("bars lake/days --every 1w --into lake/weeks");
        assertThat(query("replay lake/days --to 2025-03-10T15:02:00Z --columns close"))
                .isEqualTo("1.0");
        assertThat(query("replay lake/days --to 2025-03-11 --columns close")).isEqualTo("1.0 / 3.0");
        assertThat(query("replay lake/weeks --to 2025-03-12 --columns close")).isEqualTo("1.0");
        assertThat(query("last lake/days --before 2025-03-11 --columns close")).isEqualTo("3.0");
    }

    @Test
    void aRangeCutsTheBarsThatAreMadeFromIt() {
        table("t", DAYS);
        assertThat(
                        query(
                                "bars lake/t --every 1d --from 2025-03-10T15:00:00Z --to 2025-03-10T15:01:00Z --columns ts,end,close"))
                .isEqualTo("T15:00:00,T15:01:00,2.0");
    }

    @Test
    void aPriceThatIsNotANumberIsLeftOutAndAVwapStaysWithinItsBar() {
        load(awkward("nan-price.csv"), null);
        assertThat(query("bars lake/t --columns open,high,volume,vwap,ticks")).isEqualTo("10.0,11.0,2.0,10.5,2");
        table("flat", "ts,symbol,price,size / T10:00:00,A,100.5,0.1 / T10:00:01,A,100.5,0.2");
        assertThat(query("bars lake/flat --columns vwap")).isEqualTo("100.5");
    }

    @Test
    void aSignedSizeIsRefusedWithAdviceThatWorks() {
        load(awkward("signed-size.csv"), null);
        assertThat(failure("bars lake/t")).contains("--size 'abs(size)'");
        assertThat(query("bars lake/t --size 'abs(size)' --columns volume,vwap"))
                .startsWith("3.5,100.857");
    }

    @Test
    void aNegativePriceFillsABarOfValue() {
        table("t", "ts,symbol,price,size / T10:00:00,A,-30,2 / T10:00:01,A,-20,2 / T10:00:02,A,5,1");
        assertThat(query("bars lake/t --value 100 --columns close,ticks")).isEqualTo("-20.0,2 / 5.0,1");
    }

    @Test
    void anEmptySideOrACrossedPairHasNoMidpoint() {
        Run.ok("import", path("empty"), awkward("empty-side.csv"));
        Run.ok("import", path("largest"), awkward("largest-double.csv"));
        table("crossed", "ts,symbol,bid,ask,venue / T10:00:00,A,100,101,X / T10:00:01,A,200,,Y");
        String prices = " --columns open,high,low,close";
        assertThat(query("bars lake/empty --price bid_price,ask_price" + prices))
                .isEqualTo("100.25,100.25,100.25,100.25");
        assertThat(query("bars lake/largest --price bid,ask" + prices)).isEqualTo("591.2,591.2,591.2,591.2");
        assertThat(query("bars lake/crossed --price bid,ask" + prices)).isEqualTo("100.5,100.5,100.5,100.5");
    }

    @Test
    void midpointsGoOnAcrossMidnightWhereTheMarketDoes() {
        table("t", "ts,symbol,bid,ask / T23:59:51,A,100,102 / 2025-03-11T00:00:01Z,A,101,");
        assertThat(query("bars lake/t --every 5s --price bid,ask --columns close"))
                .isEqualTo("101.0 / 101.5");
    }

    @Test
    void pricesAreSplitOnlyAtCommasOutsideTheirExpressions() {
        table("t", "ts,symbol,bid,ask,venue / T10:00:00,A,10,14,X");
        assertThat(query("bars lake/t --price 'greatest(bid, ask)' --columns close"))
                .isEqualTo("14.0");
        assertThat(query("bars lake/t --price 'least(bid, 8), greatest(ask, 1)' --columns close"))
                .isEqualTo("11.0");
        assertThat(query("bars lake/t --price 'case when venue = `),` then bid else ask end' --columns close"))
                .isEqualTo("14.0");
        assertThat(query("bars lake/t --price bid --price ask --columns close")).isEqualTo("12.0");
        assertThat(badUsage("bars lake/t --price bid,ask,bid")).contains("a bid and an ask");
    }

    @Test
    void barsTakeFurtherColumnsFillTheirGapsAndFormAMatrix() {
        table("t", "ts,symbol,price,size,venue / T10:00:00,A,1,3,X / T10:00:01,A,2,4,Y / T10:02:00,B,5,1,X");
        assertThat(query("bars lake/t --symbols A --first venue --last venue --min size --max size,price --sum size"
                        + " --columns first_venue,last_venue,min_size,max_size,max_price,sum_size"))
                .isEqualTo("X,Y,3.0,4.0,2.0,7.0");
        assertThat(header("bars lake/t --wide close")).isEqualTo("end,A,B");
        assertThat(query("bars lake/t --wide close")).isEqualTo("T10:01:00,2.0, / T10:03:00,,5.0");
        assertThat(query("bars lake/t --wide close --fill-gaps --compute 'gap=B - A' --columns A,gap"))
                .isEqualTo("2.0, / 2.0, / 2.0,3.0");
        assertThat(badUsage("bars lake/t --ticks 5 --fill-gaps")).contains("no gaps to fill");
    }
}
