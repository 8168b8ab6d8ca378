package io.ticklake;

import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.Expression.Operator;
import io.ticklake.internal.filter.FilterParser;
import io.ticklake.internal.filter.Literals;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition on rows. It is an immutable value that prints as text which {@link #parse} reads back.
 *
 * <p>Nulls follow SQL: a comparison with a null row is neither true nor false, so its negation does not keep the row
 * either. NaN equals itself and is above every number, and -0.0 equals 0.0. Strings compare by their UTF-8 bytes.
 *
 * <p>A value is a Number, String, Boolean, Instant, LocalDate or {@code byte[]}. Numbers compare exactly with integers
 * and decimals ({@code size > 1.5} keeps 2), and as the nearest float or double with those. Against a timestamp, a
 * String is ISO 8601 (UTC unless it gives an offset), a number is epoch nanoseconds, and a date alone is the start of
 * that date's session.
 */
public final class Filter {
    private final Expression expression;

    private Filter(Expression expression) {
        this.expression = expression;
    }

    /**
     * Reads SQL-like text, such as {@code symbol IN ('BAGO', 'CELE') AND NOT (price < 10 OR venue IS NULL)}. As in SQL,
     * {@code BETWEEN} includes both ends. Names with spaces go in double quotes.
     *
     * @throws io.ticklake.error.InvalidInputException with a message that points at the place
     */
    public static Filter parse(String text) {
        return new Filter(FilterParser.parse(text));
    }

    /** True for every row. */
    public static Filter all() {
        return new Filter(new Expression.And(List.of()));
    }

    public static Filter equal(String column, Object value) {
        return compare(column, Operator.EQUAL, value);
    }

    public static Filter notEqual(String column, Object value) {
        return compare(column, Operator.NOT_EQUAL, value);
    }

    public static Filter less(String column, Object value) {
        return compare(column, Operator.LESS, value);
    }

    public static Filter atMost(String column, Object value) {
        return compare(column, Operator.AT_MOST, value);
    }

    public static Filter greater(String column, Object value) {
        return compare(column, Operator.GREATER, value);
    }

    public static Filter atLeast(String column, Object value) {
        return compare(column, Operator.AT_LEAST, value);
    }

    /** From {@code start} up to, but not at, {@code end}, like every range of this API. */
    public static Filter between(String column, Object start, Object end) {
        return atLeast(column, start).and(less(column, end));
    }

    public static Filter in(String column, Collection<?> values) {
        return new Filter(new Expression.In(
                column, values.stream().map(Literals::normalise).toList()));
    }

    public static Filter isNull(String column) {
        return new Filter(new Expression.IsNull(column));
    }

    public static Filter isNotNull(String column) {
        return not(isNull(column));
    }

    public static Filter not(Filter filter) {
        return new Filter(new Expression.Not(filter.expression));
    }

    public Filter and(Filter other) {
        return new Filter(Expression.and(List.of(expression, other.expression)));
    }

    public Filter or(Filter other) {
        return new Filter(Expression.or(List.of(expression, other.expression)));
    }

    /** The syntax tree, for TickLake's own modules; its type is internal and may change. */
    public Expression expression() {
        return expression;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Filter that && expression.equals(that.expression);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }

    @Override
    public String toString() {
        return expression.toString();
    }

    private static Filter compare(String column, Operator operator, Object value) {
        return new Filter(new Expression.Comparison(column, operator, Literals.normalise(value)));
    }
}
