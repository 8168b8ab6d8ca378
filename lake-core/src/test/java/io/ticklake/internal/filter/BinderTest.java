package io.ticklake.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bound filter keeps the rows that SQL's three-valued logic keeps, evaluated naively. */
class BinderTest {
    private static final Session SESSION = Session.of("America/Chicago@17:00");
    private static final Instant ROLL = Instant.parse("2025-03-09T22:00:00Z");
    private static final LocalDate MONDAY = LocalDate.of(2025, 3, 10);

    /** What rows hold, and further values for filters that no row could hold. */
    private record Domain(Column column, List<Object> held, List<Object> others) {}

    private static final List<Domain> DOMAINS = List.of(
            new Domain(
                    Column.required("ts", ColumnType.TIMESTAMP_US),
                    List.of(
                            ROLL.minusNanos(1000),
                            ROLL,
                            ROLL.minusSeconds(23 * 3600),
                            ROLL.plusSeconds(24 * 3600),
                            Instant.EPOCH.minusNanos(1000)),
                    List.of(ROLL.plusNanos(1), Instant.EPOCH.minusNanos(1), Instant.MAX, Instant.MIN)),
            new Domain(
                    Column.required("symbol", ColumnType.STRING),
                    List.of("", "A", "A\0", "\uffff", "😀"),
                    List.of("B")),
            numbers("int8", "-128 0 1 2 127", "1.5 -0.5 128 -1e40 1e-40"),
            numbers(
                    "int64",
                    "-9223372036854775808 9007199254740992 9007199254740993 9223372036854775807",
                    "9223372036854775808 9007199254740992.5 -9223372036854775808.5"),
            numbers("decimal(9,2)", "-0.01 0 0.01 9999999.99", "0.005 -0.005 1e7"),
            numbers("decimal(38,1)", "-1e36 -0.1 0 1e20", "0.05 1e37 -1e37 1e38 100000000000000000000.01"),
            new Domain(
                    Column.optional("real", ColumnType.DOUBLE),
                    List.of(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 0.0, 0.1, -0.1, Double.POSITIVE_INFINITY),
                    List.of(1e300)),
            new Domain(Column.optional("flag", ColumnType.BOOLEAN), List.of(true, false), List.of()),
            new Domain(
                    Column.required("date", ColumnType.DATE),
                    List.of(),
                    List.of(MONDAY.minusDays(1), MONDAY, MONDAY.plusDays(1), LocalDate.MIN, LocalDate.MAX)));
    private static final TableSpec SPEC = TableSpec.of(new Schema(DOMAINS.stream()
                    .limit(DOMAINS.size() - 1)
                    .map(Domain::column)
                    .toList()))
            .session(SESSION);

    /** A filter, and its truth for a row: 1, 0 for unknown, or -1. */
    private record Case(Filter filter, Function<List<Object>, Integer> truth) {}

    private final Random random = new Random(1);

    private static Domain numbers(String type, String held, String others) {
        Function<String, List<Object>> parse =
                text -> Stream.of(text.split(" ")).<Object>map(BigDecimal::new).toList();
        return new Domain(Column.optional(type, ColumnType.parse(type)), parse.apply(held), parse.apply(others));
    }

    @Test
    void keepsTheRowsOfANaiveEvaluation() {
        List<List<Object>> rows = Stream.generate(this::row).limit(80).toList();
        Batch batch = new Batch(SPEC.schema());
        rows.forEach(
                row -> IntStream.range(0, SPEC.schema().size()).forEach(i -> Values.add(batch.vector(i), row.get(i))));
        for (int i = 0; i < 3000; i++) {
            Case test = anyCase(random.nextInt(4));
            Predicate predicate = Binder.bind(test.filter, SPEC);
            RowFilter filter = new RowFilter();
            int found = filter.select(predicate, batch);
            assertThat(Arrays.copyOf(filter.selected(), found))
                    .as("%s", test.filter)
                    .isEqualTo(IntStream.range(0, rows.size())
                            .filter(row -> test.truth.apply(rows.get(row)) > 0)
                            .toArray());
            assertThat(filter.select(predicate.complement(), batch)).isEqualTo(rows.size() - found);
        }
    }

    @Test
    void boundsSettleWhatTheyCanAndNoMore() {
        Predicate small = Binder.bind(Filter.parse("int64 < 10"), SPEC);
        assertThat(small.verdict(column -> new ColumnStats(Key.of(0), Key.of(9), 0, false)))
                .isEqualTo(Verdict.ALL);
        assertThat(small.verdict(column -> new ColumnStats(Key.of(0), Key.of(9), 1, false)))
                .isEqualTo(Verdict.SOME);
        assertThat(small.verdict(column -> new ColumnStats(Key.of(9), Key.of(10), 0, false)))
                .isEqualTo(Verdict.SOME);
        assertThat(small.verdict(column -> new ColumnStats(Key.of(10), null, 1, false)))
                .isEqualTo(Verdict.NONE);
        assertThat(small.verdict(column -> ColumnStats.ofNulls(5))).isEqualTo(Verdict.NONE);
        assertThat(small.verdict(column -> ColumnStats.UNKNOWN)).isEqualTo(Verdict.SOME);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            prize > 1        | the columns are ts, symbol
            symbol = 7203    | is string and cannot be compared with 7203
            real = '1'       | is double
            ts > 'yesterday' | not a date or time
            date = 20250310  | is date
            """)
    void aFilterThatDoesNotFitTheSchemaSaysWhy(String text, String message) {
        assertThatThrownBy(() -> Binder.bind(Filter.parse(text), SPEC))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    private List<Object> row() {
        List<Object> row = new ArrayList<>();
        for (Domain domain : DOMAINS.subList(0, DOMAINS.size() - 1)) {
            row.add(
                    domain.column.nullable() && random.nextInt(5) == 0
                            ? null
                            : domain.held.get(random.nextInt(domain.held.size())));
        }
        row.add(LocalDateTime.ofInstant((Instant) row.get(0), SESSION.zone())
                .plusHours(7)
                .toLocalDate());
        return row;
    }

    private Case anyCase(int depth) {
        if (depth == 0) {
            return leaf();
        }
        Case left = anyCase(depth - 1);
        Case right = anyCase(random.nextInt(depth));
        return switch (random.nextInt(3)) {
            case 0 -> new Case(Filter.not(left.filter), row -> -left.truth.apply(row));
            case 1 ->
                new Case(left.filter.and(right.filter), row -> Math.min(left.truth.apply(row), right.truth.apply(row)));
            default ->
                new Case(left.filter.or(right.filter), row -> Math.max(left.truth.apply(row), right.truth.apply(row)));
        };
    }

    private Case leaf() {
        int column = random.nextInt(DOMAINS.size());
        Domain domain = DOMAINS.get(column);
        String name = domain.column.name();
        List<Object> values = new ArrayList<>(domain.held);
        values.addAll(domain.others);
        Collections.shuffle(values, random);
        Object value = values.get(0);
        BiFunction<Filter, IntPredicate, Case> comparison = (filter, holds) -> new Case(
                filter, row -> row.get(column) == null ? 0 : holds.test(compare(row.get(column), value)) ? 1 : -1);
        return switch (random.nextInt(8)) {
            case 0 -> comparison.apply(Filter.equal(name, value), order -> order == 0);
            case 1 -> comparison.apply(Filter.notEqual(name, value), order -> order != 0);
            case 2 -> comparison.apply(Filter.less(name, value), order -> order < 0);
            case 3 -> comparison.apply(Filter.atMost(name, value), order -> order <= 0);
            case 4 -> comparison.apply(Filter.greater(name, value), order -> order > 0);
            case 5 -> comparison.apply(Filter.atLeast(name, value), order -> order >= 0);
            case 6 -> new Case(Filter.isNull(name), row -> row.get(column) == null ? 1 : -1);
            default ->
                new Case(
                        Filter.in(name, values.subList(0, 2)),
                        row -> row.get(column) == null
                                ? 0
                                : compare(row.get(column), value) == 0 || compare(row.get(column), values.get(1)) == 0
                                        ? 1
                                        : -1);
        };
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
        }
        return left instanceof Double real
                ? Double.compare(real + 0.0, (Double) right + 0.0)
                : ((Comparable<Object>) left).compareTo(right);
    }
}
