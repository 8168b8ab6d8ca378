package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each preset on invented files in its vendor's forms. */
class PresetsTest extends ImportFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            histdata ~ DAT_ASCII_EURUSD_T_201807.csv ~ 20180701 170000065,1.1,1.2,0 ~ ts ~ 2018-07-01T21:00:00.065Z
            histdata ~ DAT_ASCII_EURUSD_T_201803.csv ~ 20180311 170000000,1.1,1.2,0 ~ ts ~ 2018-03-11T21:00:00Z
            histdata ~ DAT_ASCII_EURUSD_T_202003.csv ~ 20200308 160000000,1.1,1.2,0 / 20200329 170000000,1.1,1.2,0 ~ ts ~ 2020-03-08T21:00:00Z / 2020-03-29T21:00:00Z
            histdata ~ DAT_ASCII_GRXEUR_M1_2018.csv ~ 20180102 020000;1.5;2.5;1.0;2.0;0 / 20180102 020100;1.5;2.5;1.0;2.0;0 ~ symbol,end ~ GRXEUR,2018-01-02T07:01:00Z / GRXEUR,2018-01-02T07:02:00Z
            databento ~ a.imbalance.csv ~ ts_recv,ts_event,ref_price,auction_time,upper_collar,unpaired_qty,symbol / 1741939260000000000,1741939260000000000,229430000000,18446744073709551615,9223372036854775807,4294967295,A ~ ref_price,auction_time,upper_collar,unpaired_qty ~ 229.43,,,
            databento ~ a.definition.csv ~ ts_recv,min_price_increment,strike_price,price_display_format,maturity_year,symbol / 1741939260000000000,250000000,9223372036854775807,2,65535,A ~ min_price_increment,strike_price,price_display_format,maturity_year ~ 0.25,,2,
            binance ~ BTCUSDT-trades-2025-03-14.csv ~ 8,2.0,1,2,1741939260000,true / 7,1.0,1,1,1741939260000,true ~ id ~ 7 / 8
            binance ~ BTCUSD_250328-trades-2025-03-14.csv ~ 1,60000.0,3,0.005,1741939260000,true ~ symbol,base_qty ~ BTCUSD_250328,0.005
            binance ~ BTCUSDT-1m-2025-03-14.csv ~ 1741939200000,1,2,1,2,5,1741939259999,7,3,1,1,0 / 1741939260000,1,2,1,2,5,1741939319999,7,3,1,1,0 ~ symbol,end ~ BTCUSDT,2025-03-14T08:01:00Z / BTCUSDT,2025-03-14T08:02:00Z
            lobster ~ A_2012-06-21_34200000_57600000_message_1.csv ~ 34200.1,4,1,5,1000100,1 / 34201,7,0,0,-1,-1 / 34202,7,0,0,1,-1 ~ price,price_status ~ 100.01, / ,-1 / ,1
            lobster ~ A_2012-06-21_34200000_57600000_message_1.csv ~ 34200.1,4.0,1,5,1000100,1 / 34201,7.0,0,0,-1,-1 ~ price,price_status ~ 100.01, / ,-1
            lean ~ 20131007_gc_tick_trade_201312.csv ~ 276,1313.7,1,usa,,0 ~ ts,symbol,price ~ 2013-10-07T00:00:00.276Z,GC.201312,1313.7
            lean ~ 20131007_gc_tick_quote_201312.csv ~ 276,1313,1,0,0,usa,0 ~ bid,ask ~ 1313.0,
            lean ~ 20131007_ibm_minute_trade.csv ~ 34200000,1815200,1820000,1810000,1815000,900 ~ symbol,end,open ~ IBM,2013-10-07T13:31:00Z,181.52
            lean ~ 20180405_btcusd_tick_trade.csv ~ 1000,6790,0.5 ~ ts,price ~ 2018-04-05T00:00:01Z,6790.0
            kraken ~ XBTUSD_60.csv ~ 1704103200,1,2,1,2,5,3 / 1704106800,1,2,1,2,5,3 ~ symbol,end ~ XBTUSD,2024-01-01T11:00:00Z / XBTUSD,2024-01-01T12:00:00Z
            kraken ~ XBTUSD.csv ~ timestamp,price,volume,type,order_type,misc,trade_id / 1704103200.5,1,2,b,l,,7 ~ ts,trade_id ~ 2024-01-01T10:00:00.5Z,7
            tardis ~ x_incremental_book_L2_2020-04-01_A.csv ~ exchange,symbol,timestamp,local_timestamp,is_snapshot,side,price,amount / x,A,1585699100000000,1585699200000001,true,ask,1,2 ~ ts ~ 2020-04-01T00:00:00.000001Z
            taq ~ SPLITS_US_ALL_BBO_Z_20250701.psv ~ Time|Exchange|Symbol|Bid_Price|Bid_Size|Offer_Price|Offer_Size / 093000000000000|N|Z|0|0|10.5|2 ~ Bid_Price,Bid_Size,Offer_Price ~ ,,10.5
            """)
    void readsAFileOfItsVendor(String preset, String name, String text, String columns, String expected) {
        load(write(name, text), "--preset " + preset);
        assertThat(replay(columns)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            histdata ~ DAT_ASCII_EURUSD_T_201807.csv ~ 20180701 160000065,1.1,1.2,0 ~ --zone -05:00 ~ ts ~ 2018-07-01T21:00:00.065Z
            metatrader5 ~ US_2000_202403180000_202403182359.csv ~ 2024.03.18\t01:00:00.5\t1.5\t1.6\t\t\t6 ~ --zone UTC ~ ts,symbol ~ 2024-03-18T01:00:00.5Z,US_2000
            metatrader5 ~ EURUSD_202401020000_202401312359.csv ~ <DATE>\t<TIME>\t<BID>\t<ASK>\t<LAST>\t<VOLUME>\t<FLAGS> / 2024.01.02\t00:00:14.513\t\t1.10456\t\t\t4 ~ --zone UTC ~ symbol,bid,ask,flags ~ EURUSD,,1.10456,4
            metatrader5 ~ US_30_H1_202403180000_202403182359.csv ~ 2024.03.18\t01:00:00\t1\t2\t1\t2\t9\t0\t3 / 2024.03.18\t02:00:00\t1\t2\t1\t2\t9\t0\t3 ~ --zone UTC ~ symbol,end ~ US_30,2024-03-18T02:00:00Z / US_30,2024-03-18T03:00:00Z
            lobster ~ A_2012-06-21_34200000_57600000_message_1.csv ~ 34200.1,4.0,1.0,5.0,1000100.0,1.0 / 34201,7.0,0.0,0.0,-1.0,-1.0 ~ --scale price=1e4 ~ price,price_status ~ 100.01, / ,-1
            lean ~ 20131007_gc_Trade_Tick.csv ~ 276,1313.7,1,usa,,0 ~ --scale price=1e0 ~ price ~ 1313.7
            """)
    void refusesWhatItCannotKnow(
            String preset, String name, String text, String advice, String columns, String expected) {
        follow(write(name, text), "--preset " + preset, advice);
        assertThat(replay(columns)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            binance ~ A-aggTrades-2025-03-14.csv ~ 7,1.5,2,8,9,1735689600010,false
            kraken  ~ A.csv                      ~ 1704103200,1.5,2
            tardis  ~ a.csv                      ~ exchange,symbol,timestamp,local_timestamp,id,side,price,amount / x,A,1585699100000000,1585699200000001,1,buy,1.5,2
            """)
    void barsKnowTheSizeColumn(String preset, String name, String text) {
        load(write(name, text), "--preset " + preset);
        assertThat(rows("bars", table(), "--every", "1d", "--columns", "close,volume"))
                .isEqualTo("1.5,2.0");
    }

    @Test
    void aBadPriceIsRefusedThoughTheStatusColumnDoesNotUseIt() {
        String rows = "34200.1,4,1,5,1000100,1 / 34200.2,4,2,5,#VALUE!,1 / 34200.3,4,3,5,1000100,1";
        assertThat(refusal(write("A_2012-06-21_34200000_57600000_message_1.csv", rows), "--preset lobster"))
                .contains("line 2", "'#VALUE!' is not a number");
    }

    @Test
    void bookEventsThatStepBackLoadOnlyWithoutABook() {
        Path file =
                write("A_2012-06-21_34200000_57600000_message_1.csv", "34201,1,1,5,1000100,1 / 34200,1,2,5,1000100,1");
        assertThat(refusal(file, "--preset lobster --book add=type=1")).contains("line 2", "--book none");
        load(file, "--preset lobster --book none");
        assertThat(replay("order_id")).isEqualTo("2 / 1");
    }

    @Test
    void anOrderBookFileOfLobsterIsRefusedByItsKind() {
        assertThat(refusal(write("A_2012-06-21_34200000_57600000_orderbook_1.csv", "2,1,1,1"), "--preset lobster"))
                .contains("order book file");
    }

    @Test
    void taqsBarsLeaveOutRestatedPricesAndVoidedTradesAndNoRowIsLost() {
        load(reference("vendor/EQY_US_ALL_TRADE_20250701.psv"), "--preset taq");
        assertThat(rows("bars", table(), "--every", "1d", "--symbols", "ZEXIT", "--columns", "volume,ticks"))
                .isEqualTo("12468.0,7");
        assertThat(replay("is_trade").split(" / ", -1)).hasSize(113).contains("false");
    }

    @Test
    void leansFuturesKeepTheirPricesContractsAndZone() throws IOException {
        Path zip = Files.createDirectories(folder.resolve("gc")).resolve("20131007_trade.zip");
        load(Files.copy(reference("reference/lean/comex_gc_20131007_trade.zip"), zip), "--preset lean");
        assertThat(rows("symbols", table()).split(" / ", -1)).hasSize(10);
        assertThat(rows("replay", table(), "--symbols", "GC.201312", "--limit", "1", "--columns", "ts,price"))
                .isEqualTo("2013-10-07T00:00:00.276Z,1313.7");
    }

    @Test
    void leansDailyBarsEndWithTheirDay() {
        load(reference("reference/lean/daily/aapl.zip"), "--preset lean");
        assertThat(rows("replay", table(), "--limit", "1", "--columns", "symbol,end,close"))
                .isEqualTo("AAPL,1998-01-03T05:00:00Z,16.25");
    }

    private static Path reference(String name) {
        String referenceData = System.getProperty("ticklake.referenceData", "");
        assumeFalse(referenceData.isEmpty(), "ticklake.referenceData is not set");
        return Path.of(referenceData, name);
    }
}
