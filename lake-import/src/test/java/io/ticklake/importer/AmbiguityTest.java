package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that invite a wrong reading. In the tables below a slash with spaces ends a line, {@code @} is a time, and
 * settings are set off by spaces.
 */
class AmbiguityTest extends ImportTestBase {
    private static final String AT = "2025-03-14T13:30:00.000000Z";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ts,price,conditions / @,151.234,"12,37"              |                  | @,X,151.234,"12,37"
            ts,price,note / @,151.234,"12,37"                    | type.note=string | @,X,151.234,"12,37"
            ts,price,size / @,101.5,"1,200"                      |                  | @,X,101.5,1200.0
            ts;price;size / @;101,5;1,200                        |                  | @,X,101.5,1.2
            ts;price;size / @;101,5;1.200                        | decimal=comma    | @,X,101.5,1200.0
            ts;price;size / @;1.101,5;1.200                      |                  | @,X,1101.5,1200.0
            ts;price;size / @;101,5;8193831.0                    |                  | @,X,101.5,8193831.0
            ts;price / 1741959000.0;101,5                        |                  | @,X,101.5
            date,ms_of_day / 20250314,48600000                   | time=date,ms_of_day time-format=midnight-ms | @,X
            Date,Uhrzeit / 2025-03-14,13:30:00                   |                  | @,X
            Date,Close,Volume / 2025-03-14,1.5,2                 |                  | 2025-03-14T00:00:00.000000Z,X,2025-03-15T00:00:00.000000Z,1.5,2.0
            time,expiry / 13:30:00,2025-06-20                    | date=2025-03-14  | @,X,2025-06-20
            Zeit,expiry_date / @,2025-06-20T16:00:00Z            |                  | @,X,2025-06-20T16:00:00.000000Z
            Date,Time,Half / 2025-03-14,1:30:00,PM               | time=Date,Time,Half | @,X
            Date,Time,Half / 2025-03-14,13:30:00,PM              |                  | @,X,PM
            time / 3/14/25 13:30                                 | time-format=M/d/yy H:mm | @,X
            ts,id / @,00123                                      |                  | @,X,00123
            ts,id / @,00123                                      | type.id=int64    | @,X,123
            ts,id,cusip / @,12E3,12345E10                        |                  | @,X,12E3,12345E10
            ts,order_id / @,1.23457E+15                          |                  | @,X,1.23457E+15
            ts,a,b / @,1.0,0.0                                   | type.a=boolean type.b=boolean | @,X,true,false
            ts,size / @,1.2E+4                                   | type.size=int32  | @,X,12000
            Exported,2025-03-15 10:00,UTC / ts,price,size / @,1,2 |                 | @,X,1.0,2.0
            Trades of 2025-03-14 09:30,IEX / ts,price / @,1      |                  | @,X,1.0
            Exported,2025-03-15 10:00,UTC / @,1,2                | names=ts,a,b     | @,X,1.0,2.0
            sep=, / # Source: a desk / Trades,, / @,1,2          | names=ts,a,b     | @,X,1.0,2.0
            @,1,2,                                               | `names=ts,a,b,c | ts,a,b` | @,X,1.0,2.0
            """)
    void whatCanBeReadInOnlyOneWayGivesTheRightValues(String text, String settings, String expected) {
        assertThat(imported(file(text), mapping(settings))).containsExactly(expected.replace("@", AT));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ts,price,note / @,151.234,"12,37"                    | '151.234' may have decimals or thousands; give --decimal
            ts,price,note / @,151.25,"12,37"                     | both 151.25 in 'price' and 12,37 in 'note'
            ts;price;size / @;101,5;1.200                        | '1.200' may have decimals or thousands
            ts;price;size / @;101.5;1,200                        | '1,200' may have decimals or thousands
            ts;price / 1741959000.5;151,234                      | '151,234' may have decimals or thousands
            ts;price / 1741959000,5;151.234                      | '151.234' may have decimals or thousands
            date,ms_of_day / 20250314,48600000                   | no time of day, which may be in ms_of_day
            Date,Uhrzeit / 2025-03-14,133000                     | no time of day, which may be in Uhrzeit
            Date,Uhrzeit / 1741910400,13:30:00                   | may be in Date or Uhrzeit
            seconds,expiry / 48600,2025-06-20T16:00:00Z          | no time column
            time,expiry / 13:30:00,2025-06-20                    | has no date
            time,settlement_date / 13:30:00,2025-03-17           | has no date
            Date,Time,Half / 2025-03-14,1:30:00,PM               | give --time Date,Time,Half
            time / 3/14/25 9:30                                  | a year of two digits
            time / 13/13/2025 9:30                               | is not a time
            ts / 1.74196E+12                                     | has lost its last digits
            ts,price / @,$101.50                                 | '$101.50' has a currency sign
            """)
    void whatCanBeReadInTwoWaysIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> imported(file(text), mapping(null)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"00123, is a code", "12E3, is a code", "1.23457E+15, in place of its last digits"})
    void aLaterIdThatANumberWouldChangeIsABadRow(String id, String cause) {
        importer().load(write("a.csv", tiedTicks(0, 1)));
        assertThatThrownBy(() -> importer().load(write("b.csv", tiedTicks(0, 1) + AT + ",BAGO,1," + id)))
                .hasMessageContainingAll("line 3", id, cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "YYYY-MM-DD HH:mm:ss", "yyyy-MM-DD HH:mm", "yyyy-mm-dd HH:mm", "MM/dd HH:mm",
                "%Y-%m-%d %H:%M:%S", "%H:%M", "yyyy-MM-dd hh:mm", "yyyy-MM-dd mm:ss"
            })
    void aPatternThatWouldLeavePartOfATimeUnusedIsRefused(String pattern) {
        assertThatThrownBy(() -> Mapping.automatic().timeFormat(pattern))
                .hasMessageContaining("'" + pattern + "' is not a time format");
    }

    @Test
    void aDateColumnIsNeverLeftUnused() {
        Mapping both = mapping("time=date,time");
        assertThatThrownBy(() -> imported(file("date,time / 2025-03-14,1899-12-30 13:30:00"), both))
                .hasMessageContaining("another date");
        assertThatThrownBy(() -> imported(file("date,time / 2025-03-14,48600"), both.timeFormat("epoch-s")))
                .hasMessageContaining("needs no date column");
    }

    @Test
    void oneScaleHoldsForAWholeFile() {
        Mapping databento = Mapping.preset("databento").symbol("X").type("ts", ColumnType.TIMESTAMP_US);
        assertThat(imported(file("ts_event,price / @,100 / @,100.25"), databento))
                .containsExactly(AT + ",X,100.0", AT + ",X,100.25");
        assertThat(imported(file("ts_event,price / @,100 / @,100250000000"), databento))
                .containsExactly(AT + ",X,0.0000001", AT + ",X,100.25");
        for (String price : List.of("100", "100250000000.0")) {
            assertThatThrownBy(() -> imported(file("ts_event,price / @," + price), databento))
                    .hasMessageContaining("may be a price or a count");
        }
        assertThat(imported(file("ts_event,price / @,100"), databento.scale("price", 0)))
                .containsExactly(AT + ",X,100.0");
        assertThatThrownBy(() ->
                        imported(file("ts_event,price" + " / @,5510000000".repeat(20_000) + " / @,5.51"), databento))
                .hasMessageContainingAll("line 20002", "not a whole count");
    }

    @Test
    void aPresetNamesOnlyTheColumnsOfAFileWithoutAHeader() {
        Mapping kraken = Mapping.preset("kraken").symbol("X");
        assertThat(load(write("in.csv", file("volume,price,timestamp / 2,1.5,1741959000")), kraken)
                        .scan()
                        .where("price = 1.5 AND volume = 2")
                        .count())
                .isEqualTo(1);
        assertThatThrownBy(() -> imported(file("time,bid,ask / 1741959000,1,2"), kraken))
                .hasMessageContainingAll("time,bid,ask", "time,price,volume", "--names");
    }

    @Test
    void aMarketIsNotTakenForTheSymbol() {
        assertThatThrownBy(() -> load(write("AAPL.csv", file("ts,market / @,NASDAQ")), Mapping.automatic()))
                .hasMessageContaining("--symbol-column COL, --symbol NAME");
    }

    private static String file(String text) {
        return text.replace(" / ", "\n").replace("@", AT);
    }

    private static Mapping mapping(String settings) {
        Mapping mapping = Mapping.automatic().symbol("X");
        for (String setting : settings == null ? new String[0] : settings.split(" (?=[\\w.-]+=)")) {
            mapping = mapping.set(setting.split("=")[0], setting.split("=")[1]);
        }
        return mapping;
    }
}
