package io.ticklake.it;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.RowAppender;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded ticks with a column of every type, with nulls and each type's extremes, over the turn of a month. */
public final class EveryType {
    public static final Schema SCHEMA = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.required("id", ColumnType.INT64),
            Column.optional("flag", ColumnType.BOOLEAN),
            Column.optional("i8", ColumnType.INT8),
            Column.optional("i16", ColumnType.INT16),
            Column.optional("i32", ColumnType.INT32),
            Column.optional("i64", ColumnType.INT64),
            Column.optional("f32", ColumnType.FLOAT),
            Column.optional("f64", ColumnType.DOUBLE),
            Column.optional("d9", ColumnType.decimal(9, 4)),
            Column.optional("d18", ColumnType.decimal(18, 8)),
            Column.optional("d38", ColumnType.decimal(38, 10)),
            Column.optional("note", ColumnType.STRING),
            Column.optional("raw", ColumnType.BINARY),
            Column.optional("expiry", ColumnType.DATE),
            Column.optional("sent", ColumnType.TIMESTAMP_US),
            Column.optional("received", ColumnType.TIMESTAMP_NS),
            Column.optional("never", ColumnType.DOUBLE));

    private static final Instant START = Instant.parse("2025-02-28T12:00:00Z");
    private static final List<String> SYMBOLS = List.of("BAGO", "CELE", "BTC/USD");

    private final Random random;
    private long nextId;

    public EveryType(long seed) {
        random = new Random(seed);
    }

    /** Commits rows in no order of time, and returns them in the form of {@link Rows}. */
    public List<List<Object>> append(Table table, int count) {
        List<List<Object>> written = new ArrayList<>();
        table.append(rows -> written.addAll(addTo(rows, count)));
        return written;
    }

    /** The same, for any write. */
    public List<List<Object>> addTo(RowAppender rows, int count) {
        List<List<Object>> written = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            List<Object> row = nextRow();
            rows.tick((Instant) row.get(0), (String) row.get(1));
            for (int column = 2; column < row.size(); column++) {
                rows.set(SCHEMA.column(column).name(), row.get(column));
            }
            written.add(Rows.comparable(SCHEMA, row));
        }
        return written;
    }

    /** Adds the same rows to a batch. */
    public void addTo(Batch rows, int count) {
        for (int i = 0; i < count; i++) {
            List<Object> row = nextRow();
            for (int column = 0; column < row.size(); column++) {
                Values.add(rows.vector(column), row.get(column));
            }
        }
    }

    private List<Object> nextRow() {
        Instant time = START.plus(random.nextLong(24 * 3_600_000_000L), ChronoUnit.MICROS);
        List<Object> row = new ArrayList<>(List.of(time, SYMBOLS.get(random.nextInt(SYMBOLS.size())), nextId++));
        for (Column column : SCHEMA.columns().subList(row.size(), SCHEMA.size())) {
            row.add(column.name().equals("never") || random.nextInt(5) == 0 ? null : value(column.type()));
        }
        return row;
    }

    private Object value(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
            case INT8 -> whole(8);
            case INT16 -> whole(16);
            case INT32 -> whole(32);
            case INT64 -> whole(64);
            case FLOAT -> rarely(random.nextInt(9) / 4f, Float.NaN, -0f, Float.NEGATIVE_INFINITY, Float.MAX_VALUE);
            case DOUBLE -> rarely(random.nextGaussian(), Double.NaN, -0d, Double.POSITIVE_INFINITY, Double.MIN_VALUE);
            case DECIMAL -> {
                BigDecimal most =
                        new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
                yield rarely(
                        BigDecimal.valueOf(random.nextInt(2_000_000) - 1_000_000, type.scale()), most, most.negate());
            }
            case STRING ->
                rarely("a remark, number " + random.nextInt(1000), "", "é€😀", "\uffff", "z".repeat(200), "\"\\\n");
            case BINARY -> rarely(new byte[] {(byte) random.nextInt(4), -1}, new byte[0], new byte[] {-128, 0});
            case DATE ->
                rarely(
                        LocalDate.of(2025, 1, 1).plusDays(random.nextInt(400)),
                        LocalDate.of(1901, 12, 13),
                        LocalDate.of(9999, 12, 31));
            case TIMESTAMP_US -> rarely(START.plusNanos(1000L * random.nextInt()), Instant.EPOCH.minusNanos(1000));
            case TIMESTAMP_NS -> rarely(START.plusNanos(random.nextInt()), Instant.EPOCH.minusNanos(1));
        };
    }

    private Object whole(int bits) {
        // The SQL of delta-rs 1.5.0 panics on a column that spans all 2^64 longs, even in a table of its own.
        long least = (Long.MIN_VALUE + 1) >> (64 - bits);
        return rarely(random.nextLong() >> (64 - bits), least, Long.MAX_VALUE >> (64 - bits));
    }

    private Object rarely(Object usual, Object... extremes) {
        return random.nextInt(40) == 0 ? extremes[random.nextInt(extremes.length)] : usual;
    }
}
