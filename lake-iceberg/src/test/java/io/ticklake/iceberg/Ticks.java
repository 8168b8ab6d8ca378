package io.ticklake.iceberg;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Vacuum;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.iceberg.util.ByteBuffers;

/**
 * A table of seeded ticks, and a model of it in plain lists. The model holds values as Iceberg's expressions take them: a
 * date or a time is its number, and a binary is a buffer.
 */
final class Ticks {
    static final Schema FEW_COLUMNS = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.required("id", ColumnType.INT64));

    static final Schema EVERY_TYPE = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.required("id", ColumnType.INT64),
            Column.optional("flag", ColumnType.BOOLEAN),
            Column.optional("i8", ColumnType.INT8),
            Column.optional("i16", ColumnType.INT16),
            Column.optional("i32", ColumnType.INT32),
            Column.optional("Trade Volume", ColumnType.INT64),
            Column.optional("f32", ColumnType.FLOAT),
            Column.optional("f64", ColumnType.DOUBLE),
            Column.optional("d9", ColumnType.decimal(9, 4)),
            Column.optional("d18", ColumnType.decimal(18, 8)),
            Column.optional("d20", ColumnType.decimal(20, 0)),
            Column.optional("d38", ColumnType.decimal(38, 10)),
            Column.optional("note", ColumnType.STRING),
            Column.optional("raw", ColumnType.BINARY),
            Column.optional("expiry", ColumnType.DATE),
            Column.optional("sent", ColumnType.TIMESTAMP_US),
            Column.optional("received", ColumnType.TIMESTAMP_NS));

    /** Four hours before the session of 1 March begins, so that ticks straddle a trading date and a month. */
    private static final long START_MICROS =
            Instant.parse("2025-02-28T19:00:00Z").toEpochMilli() * 1000;

    private static final long SPAN_MICROS = Duration.ofHours(8).toMillis() * 1000;
    private static final List<String> SYMBOLS = List.of("BAGO", "BTC/USD #1?");

    final Table table;
    final List<Map<String, Object>> rows = new ArrayList<>();

    private final Random random = new Random(19);
    private long nextId;

    Ticks(Lake lake, String name, Schema schema, Layout layout, Partitioning partitioning) {
        FileOptions small = FileOptions.DEFAULTS.layout(layout).pageRows(16).sliceRows(32);
        table = lake.createTable(
                name,
                TableSpec.of(schema)
                        .session(Session.of("America/Chicago@17:00"))
                        .partitioning(partitioning)
                        .fileOptions(small));
    }

    /** The table {@code ticks}, which takes one file for each append. */
    Ticks(Lake lake, Schema schema) {
        this(lake, "ticks", schema, Layout.SLICED, Partitioning.NONE);
    }

    List<Column> columns() {
        return table.snapshot().spec().schema().columns();
    }

    List<String> names() {
        return table.snapshot().spec().schema().names();
    }

    Ticks append(int count) {
        List<Column> columns = columns();
        table.append(appender -> {
            for (int i = 0; i < count; i++) {
                long micros = START_MICROS + random.nextLong(SPAN_MICROS);
                String symbol = SYMBOLS.get(random.nextInt(SYMBOLS.size()));
                long time = columns.get(0).type().equals(ColumnType.TIMESTAMP_NS) ? micros * 1000 : micros;
                Map<String, Object> row = new HashMap<>(Map.of("ts", time, "symbol", symbol, "id", nextId));
                appender.tick(micros * 1000, symbol).set("id", nextId++);
                for (Column column : columns.subList(row.size(), columns.size())) {
                    if (random.nextInt(5) > 0) {
                        Object value = draw(column.type());
                        row.put(column.name(), value);
                        appender.set(column.name(), toWritten(column.type(), value));
                    }
                }
                rows.add(row);
            }
        });
        return this;
    }

    void deleteIdsBelow(long limit) {
        table.delete(Filter.less("id", limit));
        rows.removeIf(row -> (Long) row.get("id") < limit);
    }

    /** Deletes every file that neither the latest version nor a tag needs. */
    Vacuum.Report vacuum() {
        return table.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
    }

    List<List<String>> expected() {
        return expected(names(), row -> true);
    }

    List<List<String>> expected(List<String> columns, Predicate<Map<String, Object>> filter) {
        return rows.stream()
                .filter(filter)
                .map(row -> columns.stream().map(name -> spell(row.get(name))).toList())
                .toList();
    }

    /** A value as {@code readers.py} spells it. Floats go by their bits, so that -0.0 is not 0.0. */
    static String spell(Object value) {
        if (value instanceof Float || value instanceof Double) {
            double real = ((Number) value).doubleValue();
            return Double.isNaN(real) ? "NaN" : HexFormat.of().toHexDigits(Double.doubleToLongBits(real));
        } else if (value instanceof ByteBuffer bytes) {
            return HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes));
        }
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    /** What TickLake itself reads, for tables that have no model. */
    static List<List<String>> replay(Snapshot snapshot) {
        List<List<String>> rows = new ArrayList<>();
        List<Column> columns = snapshot.spec().schema().columns();
        try (TickCursor cursor = snapshot.scan().replay()) {
            List<Supplier<Object>> fields = columns.stream()
                    .<Supplier<Object>>map(column -> {
                        TickCursor.ObjectField field = cursor.objectField(column.name());
                        return () -> toModel(column.type(), field.get());
                    })
                    .toList();
            while (cursor.next()) {
                rows.add(fields.stream().map(field -> spell(field.get())).toList());
            }
        }
        return rows;
    }

    private Object draw(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
            case INT8 -> sometimes(random.nextInt(100), -128, 127);
            case INT16 -> sometimes(random.nextInt(9999), -32768, 32767);
            case INT32 -> sometimes(random.nextInt(), Integer.MIN_VALUE, Integer.MAX_VALUE);
            case INT64, TIMESTAMP_NS -> sometimes(random.nextLong() >> 2, -1L, (1L << 62) + 1);
            case FLOAT -> sometimes(random.nextFloat(), Float.NaN, -0f, 0f, Float.NEGATIVE_INFINITY, Float.MAX_VALUE);
            case DOUBLE -> sometimes(random.nextDouble(), Double.NaN, -0d, 0d, Double.POSITIVE_INFINITY, -1e300);
            case DECIMAL -> {
                BigDecimal most =
                        new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
                yield sometimes(BigDecimal.valueOf(random.nextInt(2000) - 1000, type.scale()), most, most.negate());
            }
            case STRING ->
                sometimes("no. " + random.nextInt(99), "", "\uffff", "😀".repeat(40), "z".repeat(200), "é€\"\n");
            case BINARY ->
                ByteBuffer.wrap((byte[])
                        sometimes(new byte[] {(byte) random.nextInt(), -1}, new byte[0], new byte[99]));
            case DATE -> sometimes(20_000 + random.nextInt(400), -24_856, 2_932_896);
            case TIMESTAMP_US -> sometimes(START_MICROS + random.nextInt(), -1L, 1L);
        };
    }

    private Object sometimes(Object usual, Object... extremes) {
        return random.nextInt(3) == 0 ? extremes[random.nextInt(extremes.length)] : usual;
    }

    private static Object toModel(ColumnType type, Object value) {
        if (value instanceof Instant time) {
            long micros = time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
            return type.equals(ColumnType.TIMESTAMP_NS) ? micros * 1000 + time.getNano() % 1000 : micros;
        } else if (value instanceof LocalDate date) {
            return date.toEpochDay();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    private static Object toWritten(ColumnType type, Object value) {
        return switch (type.kind()) {
            case DATE -> LocalDate.ofEpochDay((Integer) value);
            case TIMESTAMP_US -> Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
            case BINARY -> ((ByteBuffer) value).array();
            default -> value;
        };
    }
}
