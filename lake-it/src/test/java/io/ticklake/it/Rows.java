package io.ticklake.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.ColumnType;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.TickCursor;
import io.ticklake.internal.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Rows in the form in which engines are compared: lists of Boolean, Long, Float, Double, BigDecimal, String, LocalDate,
 * Instant and null. Binaries are hexadecimal text, and nanosecond times are the Long that other engines see.
 */
public final class Rows {
    private Rows() {}

    /** In replay order. */
    public static List<List<Object>> replayed(Scan scan) {
        List<List<Object>> rows = new ArrayList<>();
        try (TickCursor ticks = scan.replay()) {
            List<TickCursor.ObjectField> fields =
                    scan.schema().names().stream().map(ticks::objectField).toList();
            while (ticks.next()) {
                rows.add(comparable(
                        scan.schema(),
                        fields.stream().map(TickCursor.ObjectField::get).toList()));
            }
        }
        return rows;
    }

    /** A row of the values that TickLake takes and gives, in this form. */
    public static List<Object> comparable(Schema schema, List<Object> row) {
        List<Object> values = new ArrayList<>();
        for (Object value : row) {
            if (value instanceof Instant time
                    && schema.column(values.size()).type().equals(ColumnType.TIMESTAMP_NS)) {
                values.add(Times.toNanos(time));
            } else {
                values.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value);
            }
        }
        return values;
    }

    /** Asserts that two lists hold the same rows equally often, in any order, and shows a few that differ. */
    public static void assertSame(String what, List<List<Object>> actual, List<List<Object>> expected) {
        Map<List<Object>, Integer> surplus = new LinkedHashMap<>();
        actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        assertThat(Stream.of(1, -1)
                        .flatMap(sign -> surplus.entrySet().stream()
                                .filter(row -> row.getValue() * sign > 0)
                                .limit(3)))
                .as("%s: %d rows for %d expected; too many (+) and too few (-)", what, actual.size(), expected.size())
                .isEmpty();
    }
}
