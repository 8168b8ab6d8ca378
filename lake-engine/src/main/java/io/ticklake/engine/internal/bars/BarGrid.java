package io.ticklake.engine.internal.bars;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.calendar.Timetable;
import io.ticklake.engine.internal.calendar.Timetable.Stretch;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.Times;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the bar of a time: a step within an open interval, or the day, weeks or months across several. Times are in stored units. Not thread-safe. */
final class BarGrid {
    /** 5 January 1970, as an epoch day. */
    private static final int FIRST_MONDAY = 4;

    /** A day, or some weeks or months, from its first open to its last close. */
    private record Period(long start, long end) {}

    private final BarSpec spec;
    private final ColumnType timeType;
    private final long cutStart;
    private final long cutEnd;

    /** The length of a bar within a session; 0 for other bars. */
    private final long step;

    private final @Nullable Divisor steps;
    private final Timetable timetable;
    private final SessionCalendar dates;
    private final Map<Integer, Period> byEpochDay = new HashMap<>();
    private Period period = new Period(0, 0);

    // The edges of the bar that it was last moved to.
    long start;
    long end;

    /** Where that bar ends, or the open interval that it was moved to if that is sooner. */
    long openUntil;

    BarGrid(RowType bars, BarSpec spec, TimeRange cut) {
        this.spec = spec;
        this.timeType = bars.timeColumn().type();
        this.cutStart = cut.startIn(timeType);
        this.cutEnd = cut.endIn(timeType);
        this.timetable = new Timetable(bars, spec.calendar(), spec.hours());
        this.dates = new SessionCalendar(timetable.session(), timeType);
        this.step = spec.isIntraday() ? Math.round(spec.amount()) * 1_000_000 / Times.nanosPerUnit(timeType) : 0;
        this.steps = step == 0 ? null : new Divisor(step);
    }

    boolean isOpenAt(long time) {
        return timetable.at(time).open();
    }

    /** Sets the edges to the bar that holds a time; false if the market is closed then. */
    boolean moveTo(long time) {
        Stretch hours = timetable.at(time);
        if (!hours.open()) {
            return false;
        } else if (steps == null) {
            if (time < period.start || time >= period.end) {
                period = byEpochDay.computeIfAbsent(hours.epochDay(), day -> periodOf(LocalDate.ofEpochDay(day)));
            }
            start = Math.max(period.start, cutStart);
            end = Math.min(period.end, cutEnd);
            openUntil = Math.min(end, hours.end());
        } else {
            long first = hours.start() + steps.quotientOf(time - hours.start()) * step;
            start = Math.max(first, cutStart);
            end = Math.min(first + Math.min(step, hours.end() - first), cutEnd);
            openUntil = end;
        }
        return true;
    }

    /** The first open time from one on, or the limit if there is none before that. */
    long firstOpen(long time, long limit) {
        return timetable.firstOpen(time, limit);
    }

    /**
     * Whether a shorter bar may hold times at which the market is closed. Under a calendar that is one from an open to a close,
     * as a daily bar with a lunch break is.
     */
    boolean letsSpanClosures(long first, long after) {
        if (spec.calendar() == null) {
            return spec.hours() == null;
        }
        Stretch last = timetable.at(after - 1);
        return (first == cutStart || first == timetable.at(first).start())
                && (after == cutEnd || (last.open() && after == last.end()));
    }

    /** Whether two times have different trading dates, and no calendar says that the market stayed open from one to the other. */
    boolean mayCloseBetween(long earlier, long later) {
        return dates.epochDayOf(earlier) != dates.epochDayOf(later)
                && (spec.calendar() == null || timetable.openTimeBetween(earlier, later) < later - earlier);
    }

    /** Where the range that cuts the bars ends, or the session of a time if that is sooner. */
    long endOfRangeOrSession(long time) {
        return Math.min(cutEnd, timetable.startOf(LocalDate.ofEpochDay(dates.epochDayOf(time) + 1L)));
    }

    /** About how many bars one series can have between two times. */
    long barsBetween(long first, long last) {
        return (long) (((double) last - (double) first) / (double) shortestBar()) + 2;
    }

    /** A step, or else a day. A bar that a range or a close cuts is shorter still. */
    long shortestBar() {
        return step == 0 ? Duration.ofDays(1).toNanos() / Times.nanosPerUnit(timeType) : step;
    }

    /** A range that holds the whole of each bar which has a moment in this one. */
    TimeRange widen(TimeRange range) {
        TimeRange periods = new TimeRange(
                range.hasStart() ? nanos(periodStart(dateOfNanos(range.start()))) : range.start(),
                range.hasEnd() ? nanos(periodEnd(dateOfNanos(Times.plusClamped(range.end(), -1)))) : range.end());
        long stepNanos = step * Times.nanosPerUnit(timeType);
        return step == 0 ? periods : periods.intersect(range.shift(-stepNanos, stepNanos));
    }

    /** The period of a date with open hours. The calendar need not know the dates that the range cuts off. */
    private Period periodOf(LocalDate date) {
        long first = timetable.startOf(periodStart(date));
        long after = timetable.startOf(periodEnd(date));
        return new Period(
                first < cutStart && !timetable.knows(first) ? cutStart : timetable.firstOpen(first, after),
                after > cutEnd && !timetable.knows(after - 1) ? cutEnd : timetable.lastClose(after));
    }

    /** The first date of the day, weeks or months that hold a date. */
    private LocalDate periodStart(LocalDate date) {
        if (spec.measure() == BarSpec.Measure.MONTHS) {
            LocalDate first = date.withDayOfMonth(1);
            return first.minusMonths(
                    Math.floorMod(ChronoUnit.MONTHS.between(LocalDate.EPOCH, first), (long) spec.amount()));
        }
        return date.minusDays(Math.floorMod(date.toEpochDay() - FIRST_MONDAY, periodDays()));
    }

    /** The first date after them. */
    private LocalDate periodEnd(LocalDate date) {
        LocalDate first = periodStart(date);
        return spec.measure() == BarSpec.Measure.MONTHS
                ? first.plusMonths((long) spec.amount())
                : first.plusDays(periodDays());
    }

    private long periodDays() {
        return spec.measure() == BarSpec.Measure.TIME
                ? Math.max(1, (long) spec.amount() / BarSpec.SESSION.toMillis())
                : 1;
    }

    private LocalDate dateOfNanos(long time) {
        return timetable.session().dateOf(Times.toInstant(time, ColumnType.TIMESTAMP_NS));
    }

    private long nanos(LocalDate date) {
        return Times.toUnitsClamped(timetable.session().start(date), ColumnType.TIMESTAMP_NS);
    }
}
