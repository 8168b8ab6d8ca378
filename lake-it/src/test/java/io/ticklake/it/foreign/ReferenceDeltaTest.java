package io.ticklake.it.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.NotFoundException;
import io.ticklake.it.DeltaKernel;
import io.ticklake.it.ReferenceData;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Tables that Spark and delta-rs wrote give their known rows at every version. */
class ReferenceDeltaTest {
    @TestFactory
    Stream<DynamicTest> eachTable() throws IOException {
        Path folder = ReferenceData.folder("delta");
        return ReferenceData.expected(folder).properties().stream()
                .map(table -> dynamicTest(table.getKey(), () -> check(folder, table.getKey(), table.getValue())));
    }

    @Test
    void aRowWithNoTimeIsInExactlyOnePiece() {
        try (Lake lake = TickLake.open(ReferenceData.folder("delta"))) {
            Scan scan = lake.scan("kernel-timestamp-INT96", SourceOptions.DEFAULTS.timeColumn("time"))
                    .select("id");
            assertThat(scan.splitByDates(2).stream()
                            .map(piece -> Rows.scanned(piece.scan(lake)))
                            .toList())
                    .hasSize(2)
                    .flatExtracting(rows -> rows)
                    .containsExactlyInAnyOrder(List.of(0L), List.of(1L), List.of(2L), List.of(3L), List.of(4L));
        }
    }

    private static void check(Path folder, String name, JsonNode expected) {

        try (Lake lake = TickLake.open(folder)) {

            for (Map.Entry<String, JsonNode> version :
                    expected.get("rows_per_version").properties()) {
                checkVersion(folder.resolve(name), Long.parseLong(version.getKey()), lake, version.getValue());
            }
            Scan scan = lake.scan(name);
            List<List<Object>> rows = expected.get("latest_rows_sorted")
                    .valueStream()
                    .map(row -> IntStream.range(0, row.size())
                            .mapToObj(i ->
                                    value(row.get(i), scan.schema().column(i).type()))
                            .toList())
                    .toList();
            Rows.assertSame(name, Rows.scanned(scan), rows);
            for (int i = 0; i < scan.schema().size(); i++) {
                checkFilters(scan, i, rows);
            }
        }
    }

    private static void checkVersion(Path table, long version, Lake lake, JsonNode rows) {
        Scan scan = lake.scan(table.getFileName().toString(), SourceOptions.DEFAULTS.version(version));
        if (rows.isNull()) {
            assertThatThrownBy(() -> Rows.scanned(scan))
                    .as("a vacuumed version")
                    .isInstanceOf(NotFoundException.class);
            return;
        }
        assertThat(Rows.scanned(scan))
                .as("version %d", version)
                .hasSize(rows.asInt())
                .hasSize((int) scan.count());
        // The answers give only a count for older versions.
        if (rows.asInt() > 0
                && Files.exists(table.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version + 1)))) {
            Rows.assertSame(
                    "version " + version,
                    Rows.scanned(scan),
                    DeltaKernel.rows(table, version, scan.schema().names()));
        }
    }

    /** Each value is found, whatever the writer's statistics and partition values look like. */
    private static void checkFilters(Scan scan, int index, List<List<Object>> rows) {
        Column column = scan.schema().column(index);
        rows.stream().map(row -> row.get(index)).distinct().forEach(value -> {
            Filter filter = value == null
                    ? Filter.isNull(column.name())
                    : Filter.equal(
                            column.name(),
                            column.type().equals(ColumnType.BINARY)
                                    ? HexFormat.of().parseHex((String) value)
                                    : value);
            Rows.assertSame(
                    filter.toString(),
                    Rows.scanned(scan.where(filter)),
                    rows.stream()
                            .filter(row -> Objects.equals(row.get(index), value))
                            .toList());
        });
    }

    private static Object value(JsonNode node, ColumnType type) {
        String text = node.asText();
        return node.isNull()
                ? null
                : switch (type.kind()) {
                    case BOOLEAN -> Boolean.valueOf(text);
                    case INT8, INT16, INT32, INT64, TIMESTAMP_NS -> Long.valueOf(text);
                    case FLOAT -> Float.valueOf(text);
                    case DOUBLE -> Double.valueOf(text);
                    case DECIMAL -> new BigDecimal(text);
                    case STRING, BINARY -> text;
                    case DATE -> LocalDate.parse(text);
                    case TIMESTAMP_US -> Instant.parse(text.endsWith("Z") ? text : text + "Z");
                };
    }
}
