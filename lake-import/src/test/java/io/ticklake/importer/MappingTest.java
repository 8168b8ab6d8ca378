package io.ticklake.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest extends ImportTestBase {
    private static final String AT = "2025-03-14T13:30:00.000000Z";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            price      | 9682 9683                              | double       | 9682.0 9683.0
            qty        | n/a 2                                  | double       | null 2.0
            trade_id   | 42377944 9007199254740993              | int64        | 42377944 9007199254740993
            order      | 9007199254740993 1                     | int64        | 9007199254740993 1
            order      | 92233720368547758071 1                 | string       | 92233720368547758071 1
            correction | 00 12                                  | string       | 00 12
            cond       | 2000 2a                                | string       | 2000 2a
            maker      | True FALSE                             | boolean      | true false
            expiry     | 2025-06-20 2025-09-19                  | date         | 2025-06-20 2025-09-19
            recv_time  | 1741959000.123456789 1741959000.1      | string       | 1741959000.123456789 1741959000.1
            QUOTETYPE  | 8 9                                    | int64        | 8 9
            ORDERID    | 8 9                                    | int64        | 8 9
            bestbid    | 8 9                                    | double       | 8.0 9.0
            expiry     | 9999-12-31T00:00 2025-09-19T00:00      | string       | 9999-12-31T00:00 2025-09-19T00:00
            other      | NaN -inf                               | double       | NaN -Infinity
            """)
    void aGuessedTypeNeverChangesAValue(String name, String values, String type, String expected) {
        String rows = Arrays.stream(values.split(" "))
                .map(value -> AT + ",X," + value + "\n")
                .collect(Collectors.joining());
        Table table = load(write("in.csv", "ts,symbol," + name + "\n" + rows), Mapping.automatic());
        assertThat(table.snapshot().spec().schema().column(name).type()).isEqualTo(ColumnType.parse(type));
        assertThat(replay(table))
                .containsExactlyElementsOf(Arrays.stream(expected.split(" "))
                        .map(value -> AT + ",X," + value.replace("null", ""))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {",|9682.5", ";|9682,5"})
    void aPriceThatStartsWholeTakesAFractionLongAfterTheSample(char delimiter, String price) {
        String text = (tiedTicks(0, 80_000) + AT + ",BAGO,PRICE,-1\n")
                .replace(',', delimiter)
                .replace("PRICE", price);
        assertThat(replay(load(write("in.csv", text), Mapping.automatic())).get(80_000))
                .isEqualTo(AT + ",BAGO,9682.5,-1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            double        | 9007199254740993 | does not fit double
            double        | 1e999            | does not fit double
            double        | "1,234"          | --decimal
            decimal(18,2) | 0.00390625       | does not fit decimal(18,2)
            decimal(4,2)  | 100              | does not fit decimal(4,2)
            int32         | 2147483648       | does not fit int32
            int64         | 1.5              | does not fit int64
            float         | 0.123456789012   | does not fit float
            boolean       | maybe            | neither true nor false
            """)
    void aValueThatDoesNotFitIsRefusedAndNeverRounded(String type, String value, String cause) {
        assertThatThrownBy(() -> imported(
                        "ts,symbol,v\n" + AT + ",X," + value,
                        Mapping.automatic().type("v", ColumnType.parse(type))))
                .hasMessageContainingAll("line 2", "column 'v'", cause);
    }

    @Test
    void oneSpoiledNumberIsABadRowAndDoesNotTurnItsColumnIntoText() {
        String text = "ts,symbol,change\n" + AT + ",X,0.5\n" + AT + ",X,0.25\n" + AT + ",X,(0.75)\n";
        assertThatThrownBy(() -> imported(text)).hasMessageContainingAll("line 4", "(0.75)", "--type");
    }

    @Test
    void numbersParseExactlyAsTheJdkParsesThem() {
        Random random = new Random(1);
        NumberText number = new NumberText(DecimalMark.POINT);
        for (int i = 0; i < 20_000; i++) {
            BigDecimal exact = new BigDecimal(new BigInteger(1 + random.nextInt(75), random), 1 + random.nextInt(30));
            String text = (random.nextBoolean() ? "-" : "")
                    + (random.nextBoolean() ? exact.toPlainString() : exact.toString());
            assertThat(number.read(Cells.of(text))).isTrue();
            assertThat(number.toDouble()).as(text).isEqualTo(Double.parseDouble(text));
            assertThat(number.toBigDecimal()).isEqualByComparingTo(text);
        }
        assertThat(Stream.of("-", ".", "1e", "1e+", "1.2.3", "0x1F", "1f", "12,34.5", "(5)", "5-", "1 2"))
                .noneMatch(text -> number.read(Cells.of(text)));
    }

    @Test
    void scaleTakesADivisorOrACountOfDecimalsAndIsExact() {
        String text = "ts,symbol,price\n" + AT + ",X,1815300";
        for (String scale : List.of("4", "10000", "1e4")) {
            assertThat(imported(text, Mapping.automatic().set("scale.price", scale)))
                    .containsExactly(AT + ",X,181.53");
        }
        assertThat(imported(text, Mapping.automatic().scale("PRICE", 4).type("price", ColumnType.decimal(30, 3))))
                .containsExactly(AT + ",X,181.530");
        assertThatThrownBy(() -> Mapping.automatic().set("scale.price", "10")).hasMessageContaining("1e1 or 1e10");
        assertThatThrownBy(() -> imported(text, Mapping.automatic().scale("prize", 4)))
                .hasMessageContainingAll("prize", "price");
    }

    @Test
    void aFilterMayTestAColumnThatIsNotKept() {
        String text = "ts,symbol,action,price,seq\n" + AT + ",B,T,1,1\n" + AT + ",A,T,2,2\n" + AT + ",A,C,3,3\n";
        Mapping trades = Mapping.automatic()
                .where(Filter.parse("action = 'T' AND date = '2025-03-14'"))
                .columns("price")
                .sequence("seq");
        assertThat(imported(text, trades)).containsExactly(AT + ",B,1.0,1", AT + ",A,2.0,2");
    }

    @Test
    void shortAndLongTextsOfEveryKindKeepTheirValues() {
        Random random = new Random(2);
        List<String> rows = Stream.generate(() -> random.ints(random.nextInt(10), 0, 5)
                        .mapToObj(i -> "A\0\u0141é~".substring(i, i + 1))
                        .collect(Collectors.joining("", AT + ",X,", "x")))
                .map(row -> row.replace(",\0", ",A"))
                .limit(5000)
                .toList();
        assertThat(imported("ts,symbol,note\n" + String.join("\n", rows))).isEqualTo(rows);
    }

    @Test
    void inATableThatExistsTheFirstFileWithRowsGivesTheMappingOfTheOthers() {
        lake.createTable(
                "ticks",
                TableSpec.of(new Schema(TableSpec.trades().schema().columns().subList(0, 3))));
        String header = "time,symbol,price\n";

        importer()
                .load(
                        write("a.csv", header),
                        write("b.csv", header + "14/03/2025 10:00,A,1\n"),
                        write("c.csv", header + "01/04/2025 10:00,A,2\n"));
        importer().load(write("d.csv", header + "02/04/2025 10:00,A,3\n"));

        assertThat(replay(lake.table("ticks")))
                .extracting(row -> row.substring(0, 10))
                .containsExactly("2025-03-14", "2025-04-01", "2025-04-02");
    }

    @Test
    void whatTheRememberedMappingAssumesIsNoted() {
        ImportResult result = importer().load(write("a.csv", "received,s,price\n2025-03-14T13:30:00Z,BAGO,1\n"));

        assertThat(result.notes())
                .anyMatch(note -> note.startsWith("The time was taken from received"))
                .anyMatch(note -> note.startsWith("The symbol was taken from the column 's'"));
    }

    @Test
    void namesThatClashGetAPrefix() {
        Path file = write("in.csv", "timestamp,ts,date,symbol\n" + AT + ",1,x,y");
        assertThat(load(file, Mapping.automatic().time("timestamp").symbol("X"))
                        .snapshot()
                        .spec()
                        .schema()
                        .names())
                .containsExactly("ts", "symbol", "source_ts", "source_date", "source_symbol");
    }

    @Test
    void aSymbolComesFromTheFileNameOnlyWhenNoColumnCouldHoldIt() {
        assertThat(importer()
                        .load(write("BRK.B_2025.csv", "ts,side\n" + AT + ",BUY"))
                        .notes())
                .singleElement()
                .asString()
                .contains("BRK.B");
        assertThatThrownBy(() -> importer().load(write("B3_2025.csv", "ts,papel\n" + AT + ",PETR4")))
                .hasMessageContaining("--symbol-column");
        assertThatThrownBy(() -> importer().load(write("trades.csv", "ts,side\n" + AT + ",BUY")))
                .hasMessageContaining("--symbol NAME");
    }

    @Test
    void aUsersPresetIsDataAndOptionsOverrideIt() {
        Path preset = write("desk.preset", """
                # The desk's recorder
                name-pattern = {SYMBOL}/{date}.*
                names = ms,price
                time = ms
                time-format = midnight-ms
                zone = Asia/Tokyo
                scale.price = 100
                scale.absent = 100

                [*.old]
                scale.price = 1000
                """);
        Mapping desk = Mapping.preset(preset);
        assertThat(replay(load(write("sony/20250314.new", "32400000,12345"), desk)))
                .containsExactly("2025-03-14T00:00:00.000000Z,SONY,123.45");
        assertThat(replay(load(write("sony/20250314.old", "32400000,12345"), desk.zone(ZoneOffset.UTC))))
                .containsExactly("2025-03-14T09:00:00.000000Z,SONY,12.345");
        assertThatThrownBy(() -> Mapping.preset(write("bad.preset", "zone = UTC\nzome = UTC")))
                .hasMessageContainingAll("line 2", "zome");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            binance     ~ BTCUSDT-trades-2025-01-01.csv    ~ 7,93576.0,0.001,93.576,1735689600010866,True,True ~ 2025-01-01T00:00:00.010866Z,BTCUSDT,7,93576.0,0.001,93.576,true,true
            binance     ~ BTCUSDT-aggTrades-2025-01.csv    ~ agg_trade_id,price,quantity,first_trade_id,last_trade_id,transact_time,is_buyer_maker\\n7,1.5,2,8,9,1735689600010,false ~ 2025-01-01T00:00:00.010000Z,BTCUSDT,7,1.5,2.0,8,9,false
            databento   ~ xnas.mbp-1.csv                   ~ ts_event,instrument_id,price,bid_px_00\\n1735689600000000001,1108,5510000000,9223372036854775807 ~ 2025-01-01T00:00:00.000000001Z,1108,5.51,
            taq         ~ EQY_US_ALL_TRADE_20250701        ~ Time|Symbol|Sale Condition|Trade Price\\n093000558343442|YXT|   M|.8494\\nEND|20250701|1| ~ 2025-07-01T13:30:00.558343442Z,YXT,"   M",0.8494,false
            taq         ~ EQY_US_ALL_TRADE_20250701.csv    ~ Time;Symbol;Sale Condition;Trade Price\\n093000558343442;YXT;   M;.8494 ~ 2025-07-01T13:30:00.558343442Z,YXT,"   M",0.8494,false
            histdata    ~ DAT_ASCII_EURUSD_T_202007.csv    ~ 20200701 170000065,1.1212,1.12172,0 ~ 2020-07-01T21:00:00.065000Z,EURUSD,1.1212,1.12172,0.0
            kraken      ~ XBTUSD.csv                       ~ 1381095255,122.0,0.1 ~ 2013-10-06T21:34:15.000000Z,XBTUSD,122.0,0.1
            """)
    void aPresetReadsItsVendorsOtherKindsOfFile(String preset, String name, String text, String expected) {
        assertThat(replay(load(write(name, text.replace("\\n", "\n")), Mapping.preset(preset))))
                .containsExactly(expected);
    }
}
