package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows are written as {@code DAY SYMBOL VALUE...}, with a day of March 2025 and {@code -} for a null. */
class ContinuousFuturesTest {
    private static final String TRADES = "1 H 100 5, 1 M 110 1, 2 H 102 5, 2 M 112 9, 3 H 101 1, 3 M 113 9, 4 M 115 9";

    private final Lake lake =
            TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1));

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void pricesAreInTheTermsOfTheInputsFirstRow() {
        Scan trades = trades(TRADES);
        Scan rolls = rolls("1 ES H, 3 ES M");
        ContinuousFutures futures = ContinuousFutures.of(trades, rolls);

        assertThat(futures.unstitched().schema().names()).containsExactly("ts", "symbol", "price", "size", "contract");
        assertThat(column(futures.unstitched(), "contract")).containsExactly("H", "H", "M", "M");
        assertThat(prices(futures.unstitched())).containsExactly(100.0, 102.0, 113.0, 115.0);
        assertThat(prices(futures.stitchedByDifference())).containsExactly(100.0, 102.0, 103.0, 105.0);
        assertThat(prices(futures.stitchedByDifference().from(day(4)))).containsExactly(105.0);
        assertThat(prices(ContinuousFutures.of(trades.from(day(4)), rolls).stitchedByDifference()))
                .containsExactly(115.0);
    }

    @Test
    void aLaterAnchorLooksAhead() {
        Scan trades = trades(TRADES);
        Scan rolls = rolls("1 ES H, 3 ES M");
        TickSource back = ContinuousFutures.of(trades.until(day(2)), rolls)
                .inTermsOf(day(3))
                .stitchedByDifference();
        TickSource forward = ContinuousFutures.of(trades.from(day(4)), rolls)
                .inTermsOf(day(2))
                .stitchedByDifference();

        assertThatThrownBy(back::replay).hasMessageContaining("allowLookAhead()");
        assertThatThrownBy(lake.createTable("stored", back).scan()::replay).hasMessageContaining("allowLookAhead()");
        assertThat(prices(back.allowLookAhead())).containsExactly(110.0);
        assertThat(prices(forward)).containsExactly(105.0);
    }

    @Test
    void aTagPinsTheRolls() {
        trades(TRADES);
        rolls("1 ES H, 3 ES M");
        lake.tag("study");
        lake.table("rolls").append(rows -> rows.tick(day(3), "ES").set("contract", "H"));

        assertThat(prices(ContinuousFutures.of(
                                lake.table("trades").at("study").scan(),
                                lake.table("rolls").at("study").scan())
                        .stitchedByDifference()))
                .containsExactly(100.0, 102.0, 103.0, 105.0);
        assertThat(prices(ContinuousFutures.of(lake.scan("trades"), lake.scan("rolls"))
                        .stitchedByDifference()))
                .containsExactly(100.0, 102.0, 101.0);
    }

    @Test
    void barsOfASeriesSpanItsRollsAndABarThatStraddlesOneIsTheNewContracts() {
        Scan trades = trades(TRADES);
        Table rolls = lake.createTable("rolls", ContinuousFutures.rollsSpec());
        rolls.append(rows -> {
            rows.tick(day(1), "ES").set("contract", "H");
            rows.tick(day(3).plusSeconds(60), "ES").set("contract", "M");
        });
        TickSource ofBars = ContinuousFutures.of(trades.bars(Bars.every(Duration.ofDays(1))), rolls.scan())
                .stitchedByDifference();
        TickSource month = ContinuousFutures.of(trades, rolls.scan())
                .stitchedByDifference()
                .bars(Bars.every(Period.ofMonths(1)));

        assertThat(column(ofBars, "vwap")).containsExactly(100.0, 102.0, 103.0, 105.0);
        assertThat(Rows.of(month.select("symbol", "open", "high", "close", "volume")))
                .containsExactly(List.of("ES", 100.0, 103.0, 103.0, 20.0));
    }

    @Test
    void quotesAreStitchedByTheirMiddleAndEmptySidesStayEmpty() {
        Scan quotes = table(
                TableSpec.of(schema("bid", "bid_size", "ask", "ask_size")),
                "quotes",
                "1 H 99 1 101 1, 1 M 108 1 110 1, 2 M 0 0 112 1, 2 M - - NaN 1, 3 M 111 1 0 0, 4 M - - 115 2");
        TickSource series =
                ContinuousFutures.of(quotes, rolls("1 ES H, 3 ES M")).stitchedByDifference();

        assertThat(column(series, "bid")).containsExactly(99.0, 101.0, null);
        assertThat(column(series, "ask")).containsExactly(101.0, 0.0, 105.0);
        assertThat(column(series, "ask_size")).containsExactly(1.0, 0.0, 2.0);
    }

    @Test
    void aRowThatIsNoTradeGivesNoGap() {
        TableSpec spec = TableSpec.of(schema("price").with(Column.optional("trade", ColumnType.BOOLEAN)))
                .tradeFlagColumn("trade");
        Scan trades = table(spec, "trades", "1 H 100 true, 1 M 110 -, 2 M 999 false, 3 M 111 true");

        assertThat(prices(ContinuousFutures.of(trades, rolls("1 ES H, 3 ES M")).stitchedByDifference()))
                .containsExactly(100.0, 101.0);
    }

    @Test
    void unclearPricesMustBeNamed() {
        ContinuousFutures futures = ContinuousFutures.of(
                table(TableSpec.of(schema("high", "low", "settle")), "daily", "1 H 3 1 2, 1 M 9 4 7, 2 M 9 7 8"),
                rolls("1 ES H, 2 ES M"));

        assertThatThrownBy(futures::stitchedByRatio).hasMessageContaining("which of high, low gives a roll's gap");
        assertThat(Rows.of(
                        futures.prices("settle", "low").stitchedByDifference().select("high", "low", "settle")))
                .containsExactly(List.of(3.0, 1.0, 2.0), List.of(9.0, 2.0, 3.0));
    }

    @Test
    void theSymbolMayHaveAnyName() {
        Schema columns = Schema.of(
                Column.required("time", ColumnType.TIMESTAMP_NS),
                Column.required("contract", ColumnType.STRING),
                Column.required("price", ColumnType.INT64));
        Scan trades = table(TableSpec.of(columns, "time", "contract"), "trades", "1 H 100, 1 M 110, 3 M 113");
        Scan rolls = rolls("1 ES H, 3 ES M");
        TickSource series = ContinuousFutures.of(trades, rolls).stitchedByDifference();

        assertThat(Rows.of(series.symbols("ES").where("contract = 'M'")))
                .containsExactly(List.of(day(3), "ES", 103.0, "M"));
        assertThatThrownBy(() -> ContinuousFutures.of(series, rolls).unstitched())
                .hasMessageContaining("column 'contract'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 ES H, 3 ES M, 3 ES H | ES has two rolls at 2025-03-03T00:00:00Z
            1 ES H, 3 ES -         | The roll of ES at 2025-03-03T00:00:00Z names no contract
            1 ES HH, 3 ES M        | ES rolls to HH at 2025-03-01T00:00:00Z, but no row has that symbol
            1 ES H, 3 ES MM        | ES rolls to MM at 2025-03-03T00:00:00Z, but no row has that symbol
            1 ES H, 3 ES U         | U has no price before ES rolls to U at 2025-03-03T00:00:00Z
            1 ES H, 3 ES Z         | Z stands at -37.0 before ES rolls to Z at 2025-03-03T00:00:00Z, and a ratio needs positive
            """)
    void aRollThatCannotBeRightIsRefused(String rolls, String message) {
        Schema columns = schema().with(Column.optional("contract", ColumnType.STRING));
        TickSource series = ContinuousFutures.of(
                        trades(TRADES + ", 3 U 120 1, 2 Z -37 1, 3 Z 10 1"),
                        table(TableSpec.of(columns), "rolls", rolls))
                .stitchedByRatio();

        assertThatThrownBy(() -> Rows.of(series))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void rollsBeforeAndAfterTheDataDoNoHarm() {
        TickSource series = ContinuousFutures.of(
                        trades("3 H 100 1, 3 M 110 1, 4 M 111 1"), rolls("1 ES OLD, 2 ES H, 4 ES M, 9 ES NEW"))
                .stitchedByDifference();

        assertThat(prices(series)).containsExactly(100.0, 101.0);
    }

    @Test
    void barsOfARangeFindTheirGapsOutsideIt() {
        Scan trades = trades(TRADES);
        TickSource rolls = rolls("1 ES H, 3 ES M");
        UnaryOperator<TickSource> back = rows -> ContinuousFutures.of(rows, rolls)
                .inTermsOf(day(4))
                .stitchedByDifference()
                .allowLookAhead();
        TickSource early = trades.until(day(2));

        assertThat(column(back.apply(early.bars(Bars.daily())), "close"))
                .isNotEmpty()
                .isEqualTo(column(back.apply(early).bars(Bars.daily()), "close"));
        assertThatThrownBy(() -> Rows.of(back.apply(early.bars(Bars.daily().fillGaps()))))
                .hasMessageContaining("The rows end before the roll of ES");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 B 1 5, 1 A 1 4, 2 B 1 5, 2 A 1 6, 3 B 1 9, 3 A 1 1           | 2 B, 3 A
            1 B 1 5, 2 B 1 5, 2 A 1 5, 5 A 1 1                             | 2 B, 6 A
            1 CLH5 1 5, 2 CLK5 1 6, 3 CLJ5 1 9, 3 CLK5 1 1, 3 CLM5 1 2     | 2 CLH5, 3 CLK5, 4 CLM5
            1 CLZ29 1 5, 1 CLF30 1 5, 2 CLF30 1 1, 3 CLZ29 1 9             | 2 CLZ29, 3 CLF30
            1 GC.202506 1 5, 2 GC.202504 1 9, 3 GC.202508 1 0              | 2 GC.202506
            """)
    void volumeRollsAfterTheSessionAndNeverBack(String trades, String rolls) {
        assertThat(Rows.of(ContinuousFutures.rolledByVolume(trades(trades), "X").rolls()))
                .isEqualTo(Stream.of(rolls.split(", "))
                        .map(roll -> roll.split(" "))
                        .map(roll -> List.of(day(Integer.parseInt(roll[0])), "X", roll[1]))
                        .toList());
    }

    @Test
    void rollsByVolumeCanBeStoredAndMerged() {
        Scan trades = trades(TRADES);
        ContinuousFutures futures = ContinuousFutures.rolledByVolume(trades.from(day(2)), "ES");
        Table stored = lake.createTable("rolls", ContinuousFutures.rollsSpec());
        stored.append(futures.rolls());

        assertThat(prices(futures.stitchedByDifference())).containsExactly(102.0, 103.0, 105.0);
        assertThat(Rows.of(
                        ContinuousFutures.of(trades.from(day(2)), stored.scan()).stitchedByDifference()))
                .isEqualTo(Rows.of(futures.stitchedByDifference()));
        List<Integer> sources = new ArrayList<>();
        try (TickCursor cursor =
                Replay.of(futures.rolls(), futures.unstitched()).open()) {
            while (cursor.next()) {
                sources.add(cursor.source());
            }
        }
        assertThat(sources).containsExactly(0, 1, 0, 1, 1);
    }

    @Test
    void volumeNeedsTheSizesOfOneProduct() {
        Scan mixed = trades("1 ESH5 1 5, 1 NQH25.CME 1 9");
        Scan quotes = table(TableSpec.of(schema("bid", "ask")), "quotes", "1 H 1 2");

        assertThatThrownBy(() ->
                        Rows.of(ContinuousFutures.rolledByVolume(mixed, "ES").unstitched()))
                .hasMessageContaining("NQH25.CME and ESH5 are not contracts of one product");
        assertThatThrownBy(() -> ContinuousFutures.rolledByVolume(quotes, "ES")).hasMessageContaining("needs a size");
        assertThatThrownBy(() -> ContinuousFutures.of(mixed, quotes))
                .hasMessageContaining("Rolls need a column 'contract'");
    }

    @Test
    void filesOfOtherContractsAndTimesAreNotRead() {
        trades("1 H 100 1, 2 H 101 1");
        Scan rolls = rolls("1 ES H, 3 ES M");
        append(lake.table("trades"), "2 M 111 1, 3 M 112 1");
        long needed = bytesToRead(rolls);
        append(lake.table("trades"), "1 U 1 1, 2 U 1 1, 3 U 1 1, 4 H 1 1");

        assertThat(bytesToRead(rolls)).isPositive().isEqualTo(needed);
    }

    private long bytesToRead(Scan rolls) {
        Meter meter = new Meter();
        Rows.of(ContinuousFutures.of(lake.scan("trades").meteredBy(meter), rolls)
                .stitchedByDifference());
        return meter.usage().dataBytesRead();
    }

    private Scan trades(String rows) {
        return table(TableSpec.of(schema("price", "size")), "trades", rows);
    }

    private Scan rolls(String rows) {
        return table(ContinuousFutures.rollsSpec(), "rolls", rows);
    }

    private Scan table(TableSpec spec, String name, String rows) {
        Table table = lake.createTable(name, spec);
        append(table, rows);
        return table.scan();
    }

    private static void append(Table table, String text) {
        Schema schema = table.snapshot().spec().schema();
        table.append(rows -> {
            for (String line : text.split(", ")) {
                String[] cells = line.split(" ");
                rows.tick(day(Integer.parseInt(cells[0])), cells[1]);
                for (int i = 2; i < cells.length; i++) {
                    rows.set(
                            schema.column(i).name(),
                            parse(cells[i], schema.column(i).type()));
                }
            }
        });
    }

    private static Object parse(String cell, ColumnType type) {
        if (cell.equals("-")) {
            return null;
        }
        return switch (type.kind()) {
            case STRING -> cell;
            case BOOLEAN -> Boolean.valueOf(cell);
            case INT64 -> Long.valueOf(cell);
            default -> Double.valueOf(cell);
        };
    }

    private static Schema schema(String... numbers) {
        Schema keys =
                Schema.of(Column.required("ts", ColumnType.TIMESTAMP_US), Column.required("symbol", ColumnType.STRING));
        return new Schema(Stream.concat(
                        keys.columns().stream(),
                        Stream.of(numbers).map(name -> Column.optional(name, ColumnType.DOUBLE)))
                .toList());
    }

    private static Instant day(int ofMarch) {
        return Session.UTC.start(LocalDate.of(2025, 3, ofMarch));
    }

    private static List<Object> prices(TickSource source) {
        return column(source, "price");
    }

    private static List<Object> column(TickSource source, String name) {
        return Rows.of(source.select(name)).stream().map(row -> row.get(0)).toList();
    }
}
