package io.ticklake.market.internal.calendar;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Session;
import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.TradingCalendar.Interval;
import io.ticklake.engine.internal.operator.OnCalendar;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.EngineScan;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.FilterTree;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * The filter for open hours. For ticks it is an ordinary filter on time, so it prunes, and order books know it for one. It leaves
 * out the closures, which is not the same as keeping the open intervals: a range that has no end must not gain one.
 */
public final class OpenHours {
    private OpenHours() {}

    public static TickSource keep(TickSource source, TradingCalendar chosen) {
        PlannedSource rows = PlannedSource.of(source);
        TradingCalendar calendar = chosen.forSession(source.session());
        Column time = rows.type().timeColumn();
        if (rows.type().isBars()) {
            return rows.extendedBy(new OnCalendar(rows.input(), calendar));
        }
        List<Interval> closures = closures(calendar, rows.type().bounds().range());
        Predicate open = outside(closures, time);
        if (source instanceof EngineScan scan && hasOnlyFilesIn(yearsOf(calendar), scan)) {
            return scan.where(asFilter(closures, time), open);
        }
        return rows.extendedBy(Where.of(new OnCalendar(rows.input(), calendar), open));
    }

    private static Predicate outside(List<Interval> closures, Column time) {
        List<KeySet> closed = closures.stream()
                .map(closure -> rangeOf(closure.open(), closure.close()).asKeys(time.type()))
                .toList();
        return Predicates.among(time, KeySet.union(closed).complement());
    }

    private static Filter asFilter(List<Interval> closures, Column time) {
        List<Expression> closed = closures.stream()
                .map(closure -> FilterTree.expressionOf(Filter.between(time.name(), closure.open(), closure.close())))
                .toList();
        return Filter.not(new FilterTree(Expression.or(closed)));
    }

    /** Whether the log's statistics rule out that a scan has a tick outside a range. */
    private static boolean hasOnlyFilesIn(TimeRange range, PlannedSource scan) {
        Column time = scan.type().timeColumn();
        Predicate outside = Predicates.among(time, range.asKeys(time.type()).complement());
        return scan.scans()
                .allMatch(table ->
                        table.files().candidates(table.predicate().and(outside)).isEmpty());
    }

    /** The times at which the market is closed, on the dates of a range that the calendar knows. */
    private static List<Interval> closures(TradingCalendar calendar, TimeRange range) {
        TimeRange known = range.intersect(yearsOf(calendar));
        List<Interval> closures = new ArrayList<>();
        if (known.start() >= known.end()) {
            return closures;
        }
        Session session = calendar.session();
        LocalDate date = session.dateOf(Times.toInstant(known.start(), ColumnType.TIMESTAMP_NS));
        LocalDate last = session.dateOf(Times.toInstant(known.end() - 1, ColumnType.TIMESTAMP_NS));
        Instant closedSince = session.start(date);
        for (; !date.isAfter(last); date = date.plusDays(1)) {
            for (Interval hours : calendar.hoursOn(date)) {
                addUnlessEmpty(closedSince, hours.open(), closures);
                closedSince = hours.close();
            }
        }
        addUnlessEmpty(closedSince, session.start(date), closures);
        return closures;
    }

    private static void addUnlessEmpty(Instant start, Instant end, List<Interval> intervals) {
        if (start.isBefore(end)) {
            intervals.add(new Interval(start, end));
        }
    }

    private static TimeRange yearsOf(TradingCalendar calendar) {
        Session session = calendar.session();
        return rangeOf(
                session.start(calendar.firstDate()),
                session.start(calendar.lastDate().plusDays(1)));
    }

    private static TimeRange rangeOf(Instant start, Instant end) {
        return new TimeRange(
                Times.toUnitsClamped(start, ColumnType.TIMESTAMP_NS),
                Times.toUnitsClamped(end, ColumnType.TIMESTAMP_NS));
    }
}
