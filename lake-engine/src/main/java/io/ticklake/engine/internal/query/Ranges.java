package io.ticklake.engine.internal.query;

import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import java.time.Instant;
import java.time.LocalDate;

/** The filters that a source's ranges stand for. Bars arrive at their end, which must not lie after a range's. */
final class Ranges {
    private Ranges() {}

    static Filter from(RowType rows, Instant start) {
        return Filter.atLeast(rows.startColumn().name(), start);
    }

    static Filter until(RowType rows, Instant end) {
        return Filter.less(rows.startColumn().name(), end).and(endedBy(rows, end));
    }

    static Filter between(RowType rows, Instant start, Instant end) {
        requireInOrder(start, end);
        return from(rows, start).and(until(rows, end));
    }

    /** {@code dateIsDerived} is false for another tool's own date column, which need not follow the session. */
    static Filter between(RowType rows, LocalDate start, LocalDate end, boolean dateIsDerived) {
        requireInOrder(start, end);
        Filter dates = Filter.between(TableSpec.DATE, start, end);
        return rows.isBars() && dateIsDerived
                ? dates.and(endedBy(rows, rows.session().start(end)))
                : dates;
    }

    /** A stored bar without an end stays, to be refused. */
    private static Filter endedBy(RowType rows, Instant time) {
        return rows.isBars() ? Filter.atMost(BarColumns.END, time).or(Filter.isNull(BarColumns.END)) : Filter.all();
    }

    private static <T extends Comparable<? super T>> void requireInOrder(T start, T end) {
        if (start.compareTo(end) > 0) {
            throw new InvalidInputException("The range starts at " + start + ", after its end at " + end);
        }
    }
}
