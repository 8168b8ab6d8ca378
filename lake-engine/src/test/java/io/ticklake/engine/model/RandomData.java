package io.ticklake.engine.model;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Seeded tables, rows and filters that favour edges: ties, extremes, NaN, runs of nulls and awkward text. */
public final class RandomData {
    public static final List<ColumnType> TYPES = List.of(
            ColumnType.BOOLEAN,
            ColumnType.INT8,
            ColumnType.INT16,
            ColumnType.INT32,
            ColumnType.INT64,
            ColumnType.FLOAT,
            ColumnType.DOUBLE,
            ColumnType.decimal(9, 4),
            ColumnType.decimal(18, 8),
            ColumnType.decimal(38, 10),
            ColumnType.STRING,
            ColumnType.BINARY,
            ColumnType.DATE,
            ColumnType.TIMESTAMP_US,
            ColumnType.TIMESTAMP_NS);
    public static final List<String> SYMBOLS = List.of(
            "AAPL",
            "BTC/USD",
            "BTCUSD",
            "^SPX",
            "ES=F",
            "M&M",
            "a%2Fb",
            "..",
            "SPY   250321C00500000",
            "ÄÖ",
            "abc",
            "ABC",
            "\uFFFD",
            "\uD83D\uDE00",
            "it's",
            "x+y");

    private static final List<Double> ODD_DOUBLES =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0, 0.00390625, -1.5);

    /** A filter, and what it says of an {@link Oracle} row: true, false or null for unknown. */
    public record Condition(Filter filter, Function<List<Object>, Boolean> naive) {}

    private final Random random;

    public RandomData(long seed) {
        random = new Random(seed);
    }

    public Random random() {
        return random;
    }

    @SafeVarargs
    public final <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public TableSpec spec() {
        List<Column> columns = new ArrayList<>(List.of(
                Column.required("ts", oneOf(ColumnType.TIMESTAMP_US, ColumnType.TIMESTAMP_NS)),
                Column.required("symbol", ColumnType.STRING)));
        boolean sequenced = random.nextInt(3) == 0;
        if (sequenced) {
            columns.add(Column.required("seq", oneOf(ColumnType.INT32, ColumnType.INT64)));
        }
        for (int i = random.nextInt(5); i >= 0; i--) {
            columns.add(new Column("c" + i, pick(TYPES), random.nextInt(3) > 0));
        }
        Collections.shuffle(columns, random);
        FileOptions files = FileOptions.DEFAULTS
                .layout(oneOf(Layout.values()))
                .sliceRows(oneOf(17, 64, 200, 5000))
                .pageRows(oneOf(3, 8, 33, 129, 2048))
                .targetFileBytes(oneOf(1L, 4000L, 1L << 28))
                .compression(oneOf(Compression.values()));
        TableSpec spec = TableSpec.of(new Schema(columns))
                .fileOptions(files)
                .partitioning(oneOf(Partitioning.values()))
                .session(Session.of(oneOf("UTC", "America/New_York", "America/Chicago@17:00", "Asia/Tokyo@06:00")));
        return sequenced ? spec.sequenceColumn("seq") : spec;
    }

    /** Rows in no order, over a few days around a clock change, a month's end or 1970. */
    public List<List<Object>> rows(TableSpec spec, int count) {
        Instant start = Instant.parse(
                oneOf("2025-03-08T00:00:00Z", "2025-03-08T00:00:00Z", "2025-02-27T12:00:00Z", "1969-12-30T12:00:00Z"));
        long unit = spec.schema().column("ts").type().equals(ColumnType.TIMESTAMP_NS) ? 1 : 1000;
        long step = oneOf(unit, 3_600_000_000_000L, 61_000_000_000L + unit);
        int instants = step == 3_600_000_000_000L ? oneOf(2, 70) : oneOf(1, 20, 4000);
        List<String> symbols = SYMBOLS.subList(random.nextInt(8), 8 + random.nextInt(9));
        int[] styles = random.ints(spec.schema().size(), 0, 6).toArray();
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int instant = random.nextInt(instants);
            List<Object> row = new ArrayList<>();
            for (Column column : spec.schema().columns()) {
                int style = styles[row.size()];
                boolean isNull = column.nullable()
                        && (style == 0
                                || (style == 1 && instant < instants / 2)
                                || (style < 4 && random.nextInt(5) == 0));
                row.add(
                        switch (column.name()) {
                            case "ts" -> start.plusNanos(instant * step);
                            case "symbol" -> pick(symbols);
                            default ->
                                isNull
                                        ? null
                                        : value(
                                                column.type(),
                                                style % 2 == 0 ? instant / 8 : random.nextInt(7) - 3,
                                                style >= 3);
                        });
            }
            rows.add(row);
        }
        return rows;
    }

    /** A value that rises with {@code rank}; if {@code wild}, now and then an extreme instead. */
    public Object value(ColumnType type, int rank, boolean wild) {
        boolean odd = wild && random.nextInt(12) == 0;
        return switch (type.kind()) {
            case BOOLEAN -> rank > 1;
            case INT8 -> odd ? oneOf(-128L, 127L) : (Object) (long) (byte) rank;
            case INT16 -> odd ? oneOf(-32768L, 32767L) : (Object) (long) rank;
            case INT32 -> odd ? oneOf(-2147483648L, 2147483647L) : (Object) (rank * 1000L);
            case INT64 ->
                odd ? oneOf(Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1, random.nextLong()) : (Object) (long) rank;
            case FLOAT -> (Object) (odd ? pick(ODD_DOUBLES).floatValue() : rank / 10f);
            case DOUBLE -> (Object) (odd ? pick(ODD_DOUBLES) : rank / 100.0);
            case DECIMAL ->
                new BigDecimal(
                        odd
                                ? BigInteger.TEN
                                        .pow(type.precision())
                                        .subtract(BigInteger.ONE)
                                        .multiply(BigInteger.valueOf(oneOf(1, -1)))
                                : BigInteger.valueOf(rank * 25L),
                        type.scale());
            case STRING -> odd ? oneOf("", pick(SYMBOLS), "z".repeat(70) + rank, "é".repeat(50)) : "v" + (1000 + rank);
            case BINARY ->
                ByteBuffer.wrap(
                        odd ? oneOf(new byte[0], new byte[] {-1, -1}, new byte[80]) : new byte[] {(byte) rank, 0});
            case DATE -> LocalDate.ofEpochDay(odd ? -700_000 : 20_000 + rank);
            case TIMESTAMP_US ->
                odd ? Instant.parse("9999-12-31T23:59:59.999999Z") : Instant.ofEpochSecond(rank, 999_999_000);
            case TIMESTAMP_NS ->
                Ticks.nanos(odd ? oneOf(Long.MIN_VALUE, Long.MAX_VALUE) : 1_750_000_000_000_000_000L + rank);
        };
    }

    public Condition condition(TableSpec spec, Oracle oracle, int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return comparison(spec, oracle);
        }
        Condition left = condition(spec, oracle, depth - 1);
        if (random.nextInt(3) == 0) {
            return new Condition(Filter.not(left.filter), left.naive.andThen(value -> value == null ? null : !value));
        }
        Condition right = condition(spec, oracle, depth - 1);
        Boolean decisive = random.nextBoolean();
        return new Condition(decisive ? left.filter.or(right.filter) : left.filter.and(right.filter), row -> {
            List<Boolean> sides = Arrays.asList(left.naive.apply(row), right.naive.apply(row));
            return sides.contains(decisive) ? decisive : sides.contains(null) ? null : Boolean.valueOf(!decisive);
        });
    }

    private Condition comparison(TableSpec spec, Oracle oracle) {
        String name = pick(oracle.names());
        int column = oracle.names().indexOf(name);
        ColumnType type = name.equals("date")
                ? ColumnType.DATE
                : spec.schema().column(name).type();
        Supplier<Object> operand = () -> {
            Object stored = oracle.rows().isEmpty() || random.nextInt(5) == 0
                    ? null
                    : pick(oracle.rows()).get(column);
            return stored == null ? value(type, random.nextInt(9) - 4, true) : stored;
        };
        Object first = operand.get();
        Object second = operand.get();
        Object a = first instanceof ByteBuffer bytes ? bytes.array() : first;
        Object b = second instanceof ByteBuffer bytes ? bytes.array() : second;
        BiFunction<Filter, BiFunction<Integer, Integer, Boolean>, Condition> test = (filter, holds) -> new Condition(
                filter,
                row -> row.get(column) == null
                        ? null
                        : holds.apply(Oracle.compare(row.get(column), first), Oracle.compare(row.get(column), second)));
        return switch (random.nextInt(10)) {
            case 0 -> test.apply(Filter.equal(name, a), (x, y) -> x == 0);
            case 1 -> test.apply(Filter.notEqual(name, a), (x, y) -> x != 0);
            case 2 -> test.apply(Filter.less(name, a), (x, y) -> x < 0);
            case 3 -> test.apply(Filter.atMost(name, a), (x, y) -> x <= 0);
            case 4 -> test.apply(Filter.greater(name, a), (x, y) -> x > 0);
            case 5 -> test.apply(Filter.atLeast(name, a), (x, y) -> x >= 0);
            case 6 -> test.apply(Filter.between(name, a, b), (x, y) -> x >= 0 && y < 0);
            case 7 -> test.apply(Filter.in(name, List.of(a, b)), (x, y) -> x == 0 || y == 0);
            case 8 -> new Condition(Filter.isNull(name), row -> row.get(column) == null);
            default -> new Condition(Filter.isNotNull(name), row -> row.get(column) != null);
        };
    }
}
