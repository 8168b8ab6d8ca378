package io.ticklake;

import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.Expression.Operator;
import io.ticklake.internal.filter.FilterParser;
import io.ticklake.internal.filter.FilterTree;
import io.ticklake.internal.filter.Literals;
import java.util.Collection;
import java.util.List;

/**
 * A condition on rows. It is an immutable value that prints as text which {@link #parse} reads back.
 *
 * <p>Nulls follow SQL: a comparison with a null row is neither true nor false, so its negation does not keep the row
 * either. NaN equals itself and is above every number, and -0.0 equals 0.0. Strings compare by their UTF-8 bytes.
 *
 * <p>A value is a Number, String, Boolean, Instant, LocalDate or {@code byte[]}. Numbers compare exactly with integers
 * and decimals ({@code size > 1.5} keeps 2), and as the nearest float or double with those. Against a timestamp, a
 * String is ISO 8601 (UTC unless it gives an offset), a number is epoch nanoseconds, and a date alone is the start of
 * that date's session. A number that is a time of the years 1990 to 2099 in seconds, milliseconds or microseconds is
 * refused.
 *
 * <p>Columns are named without regard to letter case. Names and types are checked when a filter is given to a scan or a
 * table.
 */
public interface Filter {
    /**
     * Reads SQL-like text, such as {@code symbol IN ('BAGO', 'CELE') AND NOT (price < 10 OR venue IS NULL)}. As in SQL,
     * {@code BETWEEN} includes both ends. Names with spaces go in double quotes. Either side of a comparison may be
     * computed, as in {@code price * size > 1000 AND bid < ask}; {@code docs/expressions.md} has the language.
     *
     * @throws io.ticklake.error.InvalidInputException with a message that points at the place
     */
    static Filter parse(String text) {
        return new FilterTree(FilterParser.parse(text));
    }

    /** True for every row. */
    static Filter all() {
        return new FilterTree(new Expression.And(List.of()));
    }

    /** True where the column equals the value. */
    static Filter equal(String column, Object value) {
        return compare(column, Operator.EQUAL, value);
    }

    /** True where the column has another value, and not where it is null. */
    static Filter notEqual(String column, Object value) {
        return compare(column, Operator.NOT_EQUAL, value);
    }

    /** True where the column is below the value. */
    static Filter less(String column, Object value) {
        return compare(column, Operator.LESS, value);
    }

    /** True where the column is below the value or equals it. */
    static Filter atMost(String column, Object value) {
        return compare(column, Operator.AT_MOST, value);
    }

    /** True where the column is above the value. */
    static Filter greater(String column, Object value) {
        return compare(column, Operator.GREATER, value);
    }

    /** True where the column is above the value or equals it. */
    static Filter atLeast(String column, Object value) {
        return compare(column, Operator.AT_LEAST, value);
    }

    /** From {@code start} up to, but not at, {@code end}, like every range of this API. */
    static Filter between(String column, Object start, Object end) {
        return atLeast(column, start).and(less(column, end));
    }

    /** True where the column equals one of the values; with none, for no row. */
    static Filter in(String column, Collection<?> values) {
        return new FilterTree(new Expression.In(
                new Expression.Name(column),
                values.stream().map(Filter::literal).toList()));
    }

    /** True where the column is null. */
    static Filter isNull(String column) {
        return new FilterTree(new Expression.IsNull(new Expression.Name(column)));
    }

    /** True where the column has a value. */
    static Filter isNotNull(String column) {
        return not(isNull(column));
    }

    /** True where the filter is false, and not where a null leaves it open. */
    static Filter not(Filter filter) {
        return new FilterTree(new Expression.Not(FilterTree.expressionOf(filter)));
    }

    /** True where both are. */
    Filter and(Filter other);

    /** True where either is. */
    Filter or(Filter other);

    private static Filter compare(String column, Operator operator, Object value) {
        return new FilterTree(new Expression.Comparison(new Expression.Name(column), operator, literal(value)));
    }

    private static Expression literal(Object value) {
        return new Expression.Literal(Literals.normalise(value));
    }
}
