package io.ticklake.it.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.it.DuckDb;
import io.ticklake.it.ReferenceData;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The flat files of apache/parquet-testing give their known values, scanned whole and through filters. */
class ReferenceParquetTest {
    @TestFactory
    Stream<DynamicTest> eachFile() throws IOException {
        Path folder = ReferenceData.folder("parquet");
        return ReferenceData.expected(folder).properties().stream()
                .map(file -> dynamicTest(file.getKey(), () -> check(folder, file.getKey(), file.getValue())));
    }

    @Test
    void int96TimesWithNoStatisticsReplayInOrder() {
        try (Lake lake = TickLake.open(ReferenceData.folder("parquet"))) {
            Scan scan = lake.scan(
                            "alltypes_tiny_pages.parquet",
                            SourceOptions.DEFAULTS.timeColumn("timestamp_col").symbolColumn("string_col"))
                    .select("timestamp_col", "string_col", "id");
            List<List<Object>> sorted = new ArrayList<>(Rows.scanned(scan));
            sorted.sort(Comparator.comparing((List<Object> row) -> (Long) row.get(0))
                    .thenComparing(row -> (String) row.get(1)));
            assertThat(Rows.replayed(scan)).hasSize(7300).isEqualTo(sorted);
        }
    }

    private static void check(Path folder, String name, JsonNode expected) throws SQLException {
        try (Lake lake = TickLake.open(folder)) {
            Scan scan = lake.scan(name);
            List<List<Object>> rows = Rows.scanned(scan);
            assertThat(rows).hasSize(expected.get("rows").asInt()).hasSize((int) scan.count());
            assertThat(scan.schema().names()).isEqualTo(expected.get("columns").findValuesAsText("name"));
            for (int i = 0; i < scan.schema().size(); i++) {
                int column = i;
                checkColumn(
                        scan,
                        scan.schema().column(i),
                        rows.stream().map(row -> row.get(column)).toList(),
                        expected.get("columns").get(i));
            }
            if (expected.has("values_epoch_micros")) {
                assertThat(rows.stream()
                                .map(row -> row.get(0) == null
                                        ? "null"
                                        : nanos(row.get(0))
                                                .divide(BigInteger.valueOf(1000))
                                                .toString()))
                        .containsExactlyElementsOf(expected.get("values_epoch_micros")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList());
            }
            if (expected.has("expected_csv")) {
                try (Connection duck = DuckDb.connect()) {
                    assertThat(rows.stream()
                                    .map(row -> row.stream()
                                            .map(value -> value == null ? null : (Object) value.toString())
                                            .toList())
                                    .toList())
                            .isEqualTo(
                                    DuckDb.rows(
                                            duck,
                                            "FROM read_csv('"
                                                    + folder.resolve(expected.get("expected_csv")
                                                            .asText()) + "', header = true, all_varchar = true)"));
                }
            }
        }
    }

    private static void checkColumn(Scan scan, Column column, List<Object> all, JsonNode expected) {
        List<Object> present = all.stream().filter(Objects::nonNull).toList();
        List<Object> sorted = present.stream()
                .filter(value -> !(column.type().isFloatingPoint() && Double.isNaN(((Number) value).doubleValue())))
                .sorted(ReferenceParquetTest::compare)
                .toList();
        boolean binary = column.type().equals(ColumnType.BINARY);
        for (Map.Entry<String, JsonNode> fact : expected.properties()) {
            String what = column + ": " + fact.getKey();
            String text = fact.getValue().asText();
            Object bound =
                    sorted.isEmpty() ? null : sorted.get(fact.getKey().startsWith("min") ? 0 : sorted.size() - 1);
            switch (fact.getKey()) {
                case "nulls" ->
                    assertThat(List.of(
                                    (long) all.size() - present.size(),
                                    scan.where(Filter.isNull(column.name())).count()))
                            .as(what)
                            .containsOnly(Long.valueOf(text));
                case "nans" ->
                    assertThat(List.of(
                                    (long) present.size() - sorted.size(),
                                    scan.where(Filter.greater(column.name(), 1e38))
                                            .count()))
                            .as(what)
                            .containsOnly(Long.valueOf(text));
                case "trues" ->
                    assertThat(Collections.frequency(present, true)).as(what).hasToString(text);
                case "distinct" ->
                    assertThat(new HashSet<>(present).size()).as(what).hasToString(text);
                case "total_bytes" ->
                    assertThat(present.stream()
                                            .mapToLong(value -> ((String) value).getBytes(UTF_8).length)
                                            .sum()
                                    / (binary ? 2 : 1))
                            .as(what)
                            .hasToString(text);
                case "min_epoch_nanos", "max_epoch_nanos" ->
                    assertThat(nanos(bound)).as(what).hasToString(text);
                case "sum" ->
                    assertThat(sorted.stream()
                                    .map(ReferenceParquetTest::exact)
                                    .reduce(BigDecimal.ZERO, BigDecimal::add))
                            .as(what)
                            .isCloseTo(
                                    new BigDecimal(text),
                                    Offset.offset(new BigDecimal(column.type().isFloatingPoint() ? "1e-9" : "0")));
                case "min", "max", "min_hex", "max_hex" -> {
                    Object wanted = column.type().isFloatingPoint()
                            ? Double.valueOf(text)
                            : bound instanceof Number ? new BigDecimal(text) : (Object) text;
                    assertThat(compare(bound, wanted))
                            .as("%s is %s, not %s", what, bound, text)
                            .isZero();
                    assertThat(scan.where(Filter.equal(
                                            column.name(),
                                            binary ? HexFormat.of().parseHex(text) : wanted))
                                    .count())
                            .as("%s through a filter", what)
                            .isEqualTo(sorted.stream()
                                    .filter(value -> compare(value, wanted) == 0)
                                    .count());
                }
                default -> assertThat(fact.getKey()).isIn("name", "physical", "type");
            }
        }
    }

    private static int compare(Object left, Object right) {
        if (left instanceof Number) {
            return exact(left).compareTo(exact(right));
        }
        return left instanceof Instant time
                ? time.compareTo((Instant) right)
                : Arrays.compareUnsigned(
                        left.toString().getBytes(UTF_8), right.toString().getBytes(UTF_8));
    }

    private static BigDecimal exact(Object number) {
        return number instanceof Float || number instanceof Double
                ? new BigDecimal(((Number) number).doubleValue())
                : new BigDecimal(number.toString());
    }

    private static BigInteger nanos(Object time) {
        return time instanceof Instant instant
                ? BigInteger.valueOf(instant.getEpochSecond())
                        .multiply(BigInteger.TEN.pow(9))
                        .add(BigInteger.valueOf(instant.getNano()))
                : BigInteger.valueOf((Long) time);
    }
}
