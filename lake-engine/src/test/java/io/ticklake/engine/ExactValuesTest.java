package io.ticklake.engine;

import static io.ticklake.engine.model.Ticks.nanos;
import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.model.Oracle;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values at the edges come back exactly, and statistics never hide them. Each table is read through a newly opened log. */
class ExactValuesTest {
    private static final Instant NOON = Instant.parse("2025-03-14T12:00:00Z");

    @TempDir
    Path folder;

    private Lake lake;

    @BeforeEach
    void open() {
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void ticksOneNanosecondApartComeBackBitExactAlsoBefore1970() {
        long[] times = {
            Long.MIN_VALUE,
            -1_000_000_001,
            -2,
            -1,
            0,
            1,
            1_752_735_909_035_627_674L,
            1_752_735_909_035_627_675L,
            Long.MAX_VALUE
        };
        Scan scan = table(
                spec(ColumnType.TIMESTAMP_NS, ColumnType.INT64),
                Arrays.stream(times)
                        .mapToObj(time -> row(nanos(time), "A", time))
                        .toList());

        try (TickCursor ticks = scan.replay()) {
            for (long time : times) {
                assertThat(ticks.next()).isTrue();
                assertThat(ticks.timeNanos()).isEqualTo(time);
                assertThat(scan.where(Filter.equal("ts", nanos(time))).count()).isOne();
            }
            assertThat(ticks.next()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({"timestamp_us, 2025-03-14T23:59:59.999999Z", "timestamp_ns, 2025-03-14T23:59:59.999999999Z"})
    void theLastInstantOfAFileIsFound(String type, Instant last) {
        Scan scan =
                table(spec(ColumnType.parse(type), ColumnType.INT64), List.of(row(NOON, "A", 1L), row(last, "A", 2L)));

        assertThat(Ticks.scan(scan.from(last))).containsExactly(row(last, "A", 2L));
        assertThat(Ticks.replay(scan.where("ts = '" + last + "'"))).containsExactly(row(last, "A", 2L));
        assertThat(scan.until(last).count()).isOne();
        assertThat(scan.from(last.plusNanos(1)).count()).isZero();
    }

    @Test
    void boundsBeyondADoublesPrecisionStayExact() {
        List<Long> values = List.of((1L << 53) + 1, 1_752_735_909_035_627_675L, Long.MIN_VALUE, Long.MAX_VALUE);
        Table table = lake.createTable("t", spec(ColumnType.TIMESTAMP_US, ColumnType.INT64));
        values.forEach(value -> Ticks.append(table, List.of(row(NOON, "A", value))));

        for (long value : values) {
            Scan scan = lake.table("t").scan().where(Filter.equal("value", value));
            assertThat(Ticks.scan(scan)).containsExactly(row(NOON, "A", value));
            assertThat(scan.explain().files().kept()).isOne();
        }
    }

    @Test
    void everyComparisonHoldsOnNaNInfinitiesZerosAndNulls() {
        List<Double> values =
                Arrays.asList(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.0, 1.5, Double.POSITIVE_INFINITY, null);
        TableSpec spec = spec(ColumnType.TIMESTAMP_US, ColumnType.DOUBLE)
                .fileOptions(FileOptions.DEFAULTS.sliceRows(4).pageRows(2));
        // Every pair of values shares a page.
        List<List<Object>> rows = new ArrayList<>();
        values.forEach(left -> values.forEach(right ->
                Stream.of(left, right).forEach(value -> rows.add(row(NOON.plusSeconds(rows.size()), "A", value)))));
        Scan scan = table(spec, rows);
        Map<String, List<Integer>> signsByOperator = Map.of(
                "=",
                List.of(0),
                "<>",
                List.of(-1, 1),
                "<",
                List.of(-1),
                "<=",
                List.of(-1, 0),
                ">",
                List.of(1),
                ">=",
                List.of(0, 1));

        signsByOperator.forEach((operator, signs) -> values.stream()
                .filter(Objects::nonNull)
                .forEach(operand -> {
                    for (boolean negated : List.of(false, true)) {
                        String text = (negated ? "NOT " : "") + "value " + operator + " " + operand;
                        List<List<Object>> expected = rows.stream()
                                .filter(row -> row.get(2) != null
                                        && signs.contains(Integer.signum(Oracle.compare(row.get(2), operand)))
                                                != negated)
                                .toList();
                        assertThat(Ticks.replay(scan.where(text))).as(text).isEqualTo(expected);
                    }
                }));
    }

    @Test
    void pricesKeepTheirDigitsAndOneThatDoesNotFitIsRefused() {
        Table table = lake.createTable("t", spec(ColumnType.TIMESTAMP_US, ColumnType.decimal(18, 8)));
        double[] prices = {0.00390625, 0.00000001, -37.63, 101.25};
        Arrays.stream(prices)
                .forEach(price -> table.append(rows -> rows.tick(NOON, "A").set("value", price)));

        assertThatThrownBy(() -> table.append(rows -> rows.tick(NOON, "A").set("value", 0.001953125)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("Row 1, column 'value': 0.001953125 does not fit decimal(18,8)");
        try (TickCursor ticks = lake.table("t").scan().replay()) {
            TickCursor.DoubleField asDouble = ticks.doubleField("value");
            TickCursor.LongField unscaled = ticks.longField("value");
            for (double price : prices) {
                assertThat(ticks.next()).isTrue();
                assertThat(asDouble.get()).isEqualTo(price);
                assertThat(BigDecimal.valueOf(unscaled.get(), 8)).isEqualByComparingTo(BigDecimal.valueOf(price));
            }
            assertThat(ticks.next()).isFalse();
        }
    }

    @Test
    void anySymbolIsOrdinaryDataEvenAsAPartition() {
        List<String> symbols = Stream.concat(RandomData.SYMBOLS.stream(), Stream.of("/edge/", " ", "é".repeat(300)))
                .toList();
        Scan scan = table(
                spec(ColumnType.TIMESTAMP_US, ColumnType.STRING).partitioning(Partitioning.DAY_AND_SYMBOL),
                symbols.stream().map(symbol -> row(NOON, symbol, symbol)).toList());

        for (String symbol : symbols) {
            assertThat(Ticks.replay(scan.symbols(symbol))).containsExactly(row(NOON, symbol, symbol));
        }
        assertThat(lake.table("t").snapshot().files())
                .hasSameSizeAs(symbols)
                .allSatisfy(file -> assertThat(Path.of(file.location())
                                .toRealPath()
                                .getParent()
                                .getParent())
                        .isEqualTo(folder.toRealPath().resolve("t/date=2025-03-14")));
    }

    @Test
    void cursorFieldsReadEveryTypeAndItsNulls() {
        Schema schema = TableSpec.trades().schema();
        for (ColumnType type : RandomData.TYPES) {
            schema = schema.with(Column.optional("c" + RandomData.TYPES.indexOf(type), type));
        }
        Table table = lake.createTable("t", TableSpec.of(schema));
        List<String> numeric = schema.columns().stream()
                .filter(column -> column.name().startsWith("c") && column.type().isNumeric())
                .map(Column::name)
                .toList();
        table.append(rows -> {
            rows.tick(NOON, "A")
                    .set("price", 1)
                    .set("size", 2.0)
                    .set("venue", "XNYS")
                    .set("c0", true)
                    .set("c12", LocalDate.ofEpochDay(-3))
                    .set("c13", 5000);
            numeric.forEach(name -> rows.set(name, -7));
            rows.tick(NOON, "B").set("price", 1).set("size", 2);
        });

        try (TickCursor ticks = table.scan().replay()) {
            assertThat(ticks.next()).isTrue();
            assertThat(numeric)
                    .hasSize(9)
                    .allSatisfy(
                            name -> assertThat(ticks.doubleField(name).get()).isEqualTo(-7));
            assertThat(Stream.of("c0", "c12", "c13", "size")
                            .map(name -> ticks.longField(name).get()))
                    .containsExactly(1L, -3L, 5000L, 2L);
            assertThat(ticks.stringField("venue").get()).isEqualTo("XNYS");
            assertThat(ticks.next()).isTrue();
            assertThat(numeric)
                    .allSatisfy(name -> assertThat(ticks.doubleField(name).isNull()
                                    && Double.isNaN(ticks.doubleField(name).get()))
                            .isTrue());
            assertThat(ticks.longField("side").get()).isZero();
            assertThat(ticks.stringField("venue").get()).isNull();
        }
    }

    private static TableSpec spec(ColumnType time, ColumnType value) {
        return TableSpec.of(Schema.of(
                Column.required("ts", time),
                Column.required("symbol", ColumnType.STRING),
                Column.optional("value", value)));
    }

    private Scan table(TableSpec spec, List<List<Object>> rows) {
        Ticks.append(lake.createTable("t", spec), rows);
        return lake.table("t").scan();
    }
}
