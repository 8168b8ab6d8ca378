package io.ticklake.engine.model;

import io.ticklake.Commit;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.util.Text;
import org.apache.arrow.vector.util.ValueVectorUtility;

/** Moves rows in and out of tables through the public API. A row is a list of plain values; bytes are a ByteBuffer. */
public final class Ticks {
    private Ticks() {}

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public static Instant nanos(long epochNanos) {
        return Instant.ofEpochSecond(0, epochNanos);
    }

    /** Commits rows that are in the order of the table's columns. */
    public static Commit append(Table table, List<List<Object>> rows) {
        TableSpec spec = table.snapshot().spec();
        Schema schema = spec.schema();
        return table.append(appender -> {
            for (List<Object> row : rows) {
                appender.tick((Instant) row.get(schema.indexOf(spec.timeColumn())), (String)
                        row.get(schema.indexOf(spec.symbolColumn())));
                for (int i = 0; i < row.size(); i++) {
                    appender.set(
                            schema.column(i).name(),
                            row.get(i) instanceof ByteBuffer bytes ? bytes.array() : row.get(i));
                }
            }
        });
    }

    public static List<List<Object>> replay(TickSource scan) {
        List<List<Object>> rows = new ArrayList<>();
        try (TickCursor ticks = scan.replay()) {
            List<TickCursor.ObjectField> fields =
                    scan.schema().names().stream().map(ticks::objectField).toList();
            while (ticks.next()) {
                rows.add(fields.stream()
                        .map(field -> field.get() instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : field.get())
                        .toList());
            }
        }
        return rows;
    }

    /** Drains {@code toArrow}. Closing the allocator fails if anything leaked. */
    public static List<List<Object>> scan(TickSource scan) {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = scan.toArrow(allocator)) {
            return drain(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<List<Object>> drain(ArrowReader reader) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        while (reader.loadNextBatch()) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            // Arrow's check refuses a decimal that uses all its digits.
            root.getFieldVectors().stream()
                    .filter(vector -> !(vector instanceof DecimalVector))
                    .forEach(ValueVectorUtility::validateFull);
            for (int row = 0; row < root.getRowCount(); row++) {
                List<Object> values = new ArrayList<>();
                for (FieldVector vector : root.getFieldVectors()) {
                    values.add(plain(vector, row, reader.getDictionaryVectors()));
                }
                rows.add(values);
            }
        }
        return rows;
    }

    /** How often each row occurs, for comparing results that have no order. */
    public static Map<List<Object>, Long> bag(List<List<Object>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static Object plain(FieldVector vector, int row, Map<Long, Dictionary> dictionaries) {
        Object value = vector.getObject(row);
        ArrowType type = vector.getField().getType();
        if (value == null) {
            return null;
        } else if (vector.getField().getDictionary() != null) {
            return plain(
                    dictionaries.get(vector.getField().getDictionary().getId()).getVector(),
                    (Integer) value,
                    dictionaries);
        } else if (type instanceof ArrowType.Timestamp time) {
            return Instant.EPOCH.plus(
                    (Long) value, time.getUnit() == TimeUnit.NANOSECOND ? ChronoUnit.NANOS : ChronoUnit.MICROS);
        } else if (type instanceof ArrowType.Date) {
            return LocalDate.ofEpochDay((Integer) value);
        } else if (type instanceof ArrowType.Int) {
            return ((Number) value).longValue();
        }
        return value instanceof Text text
                ? text.toString()
                : value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
}
