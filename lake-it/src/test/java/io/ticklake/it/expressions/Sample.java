package io.ticklake.it.expressions;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.expr.Evaluator;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.expr.Scope;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded rows of three series: mostly small values, which often tie, and some nulls, NaNs and extremes. */
final class Sample {
    static final String ZONE = "America/New_York";
    static final Schema SCHEMA = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.optional("sent", ColumnType.TIMESTAMP_US),
            Column.optional("expiry", ColumnType.DATE),
            Column.optional("flag", ColumnType.BOOLEAN),
            Column.optional("i8", ColumnType.INT8),
            Column.optional("i16", ColumnType.INT16),
            Column.required("i32", ColumnType.INT32),
            Column.optional("i64", ColumnType.INT64),
            Column.optional("f32", ColumnType.FLOAT),
            Column.required("f64", ColumnType.DOUBLE),
            Column.required("d9", ColumnType.decimal(9, 2)),
            Column.optional("d18", ColumnType.decimal(18, 4)),
            Column.optional("d38", ColumnType.decimal(38, 6)),
            Column.required("venue", ColumnType.STRING),
            Column.optional("note", ColumnType.STRING));
    static final Scope SCOPE = new Scope(SCHEMA, SCHEMA.column("ts"), Session.of(ZONE));

    /** Stands for the value of a row that is an error. */
    static final Object FAILS = "(fails)";

    private static final int ROWS = 60;
    private static final List<Instant> CLOCK_CHANGES =
            List.of(Instant.parse("2025-03-09T07:00:00Z"), Instant.parse("2025-11-02T06:00:00Z"));

    private final Random random;
    private final Batch rows = new Batch(SCHEMA);
    private final int[] series;

    Sample(Random random) {
        this.random = random;
        series = random.ints(ROWS, 0, 3).toArray();
        for (int column = 0; column < SCHEMA.size(); column++) {
            for (int row = 0; row < ROWS; row++) {
                boolean isNull = SCHEMA.column(column).nullable() && random.nextInt(6) == 0;
                Values.add(
                        rows.vector(column),
                        isNull ? null : value(SCHEMA.column(column).type()));
            }
        }
    }

    static String sqlType(ColumnType type) {
        return switch (type.kind()) {
            case INT8 -> "TINYINT";
            case INT16 -> "SMALLINT";
            case INT32 -> "INTEGER";
            case INT64 -> "BIGINT";
            case STRING -> "VARCHAR";
            case TIMESTAMP_US -> "TIMESTAMP";
            default -> type.toString().toUpperCase(Locale.ROOT);
        };
    }

    /** The statements that make it DuckDB's table {@code t}, with the further columns {@code place} and {@code series}. */
    List<String> sql() {
        String columns = SCHEMA.columns().stream()
                .map(column -> column.name() + " " + sqlType(column.type()))
                .collect(Collectors.joining(", "));
        String values = IntStream.range(0, ROWS)
                .mapToObj(row -> IntStream.range(0, SCHEMA.size())
                        .mapToObj(column -> Values.get(rows.vector(column), row))
                        .map(value -> value == null ? "NULL" : "'" + value + "'")
                        .collect(Collectors.joining(", ", "(" + row + ", " + series[row] + ", ", ")")))
                .collect(Collectors.joining(", "));
        return List.of(
                "CREATE OR REPLACE TABLE t (place INTEGER, series INTEGER, " + columns + ")",
                "INSERT INTO t VALUES " + values);
    }

    /** Each row's value, computed in batches of this many rows. All rows of a batch fail if one does. */
    List<Object> evaluate(Formula formula, int batchRows) {
        Evaluator evaluator = formula.evaluator();
        List<Object> values = new ArrayList<>();
        Batch part = new Batch(SCHEMA);
        for (int from = 0; from < ROWS; from += batchRows) {
            int count = Math.min(batchRows, ROWS - from);
            part.clear();
            part.append(rows, from, count);
            Vector result = Vector.of(formula.type());
            try {
                evaluator.append(part, Arrays.copyOfRange(series, from, from + count), result);
                IntStream.range(0, count).forEach(row -> values.add(Values.get(result, row)));
            } catch (InvalidInputException e) {
                values.addAll(Collections.nCopies(count, FAILS));
            }
        }
        return values;
    }

    private Object value(ColumnType type) {
        int small = random.nextInt(13) - 4;
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(random.nextBoolean());
            case INT8 -> whole(small, 8);
            case INT16 -> whole(small, 16);
            case INT32 -> whole(small, 32);
            case INT64 -> whole(small, 64);
            case FLOAT -> mostly(small / 2f, Float.NaN, -0f, Float.NEGATIVE_INFINITY, Float.MAX_VALUE, 0.1f);
            case DOUBLE ->
                mostly(
                        random.nextBoolean() ? small / 4d : random.nextGaussian() * 100,
                        Double.NaN,
                        -0d,
                        Double.POSITIVE_INFINITY,
                        Double.MIN_VALUE,
                        1e300,
                        0x1p63);
            case DECIMAL -> {
                BigInteger most = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
                BigInteger any = new BigInteger(random.nextInt(most.bitLength()), random);
                yield mostly(
                        BigDecimal.valueOf(25L * small, 2),
                        new BigDecimal(most, type.scale()),
                        new BigDecimal(most.negate(), type.scale()),
                        new BigDecimal(any, type.scale()),
                        new BigDecimal(any.negate(), type.scale()));
            }
            case STRING ->
                List.of("", "a", "ab", "a_b", "a%", "Z", "é€😀", "aab", "12", "-2.5")
                        .get(random.nextInt(10));
            case DATE -> LocalDate.of(2025, 3, 8).plusDays(small);
            default ->
                CLOCK_CHANGES
                        .get(random.nextInt(2))
                        .plus(random.nextInt(60) - 30, ChronoUnit.HOURS)
                        .plus(random.nextInt(3) - 1, ChronoUnit.MICROS);
        };
    }

    private Object whole(long small, int bits) {
        int unused = Long.SIZE - bits;
        return mostly(small, Long.MIN_VALUE >> unused, Long.MAX_VALUE >> unused, random.nextLong() >> unused);
    }

    private Object mostly(Object usual, Object... others) {
        return random.nextInt(4) == 0 ? others[random.nextInt(others.length)] : usual;
    }
}
