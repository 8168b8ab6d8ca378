package io.ticklake.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.ColumnType;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.internal.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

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

    /** As Arrow gives them, which needs no time or symbol column. */
    public static List<List<Object>> scanned(TickSource scan) {
        List<List<Object>> rows = new ArrayList<>();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = scan.toArrow(allocator)) {
            while (reader.loadNextBatch()) {
                VectorSchemaRoot batch = reader.getVectorSchemaRoot();
                IntStream.range(0, batch.getRowCount())
                        .forEach(row -> rows.add(batch.getFieldVectors().stream()
                                .map(vector -> valueOf(vector, row))
                                .toList()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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

    private static Object valueOf(FieldVector vector, int row) {
        Object value = vector.getObject(row);
        return value == null
                ? null
                : switch (vector.getMinorType()) {
                    case TINYINT, SMALLINT, INT -> Long.valueOf(((Number) value).longValue());
                    case VARCHAR -> value.toString();
                    case VARBINARY -> HexFormat.of().formatHex((byte[]) value);
                    case DATEDAY -> LocalDate.ofEpochDay((Integer) value);
                    case TIMESTAMPMICROTZ -> Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
                    default -> value;
                };
    }
}
