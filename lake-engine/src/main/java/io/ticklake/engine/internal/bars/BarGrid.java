package io.ticklake.engine.internal.bars;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the bar of a time: sessions, opening hours, and the steps within or the weeks and months across them. Times are in stored units. Not thread-safe. */
final class BarGrid {
    /** 5 January 1970, as an epoch day. */
    private static final int FIRST_MONDAY = 4;

    /** One trading date: its opening hours, and the edges of the day, week or month that it belongs to. */
    private record Day(long open, long close, long periodStart, long periodEnd) {}

    private final BarSpec spec;
    private final Session session;
    private final ColumnType timeType;
    private final long cutStart;
    private final long cutEnd;

    /** The length of a bar within a session; 0 for other bars. */
    private final long step;

    private final @Nullable Divisor steps;
    private final SessionCalendar calendar;
    private final Map<Integer, Day> byEpochDay = new HashMap<>();
    private Day current = new Day(0, 0, 0, 0);

    // The edges of the bar that it was last moved to.
    long start;
    long end;

    BarGrid(RowType bars, BarSpec spec, TimeRange cut) {
        this.spec = spec;
        this.session = bars.session();
        this.timeType = bars.timeColumn().type();
        this.cutStart = cut.startIn(timeType);
        this.cutEnd = cut.endIn(timeType);
        this.calendar = new SessionCalendar(session, timeType);
        this.step = spec.isIntraday() ? Math.round(spec.amount()) * 1_000_000 / Times.nanosPerUnit(timeType) : 0;
        this.steps = step == 0 ? null : new Divisor(step);
    }

    boolean isOpenAt(long time) {
        if (time < current.open || time >= current.close) {
            current = day(calendar.epochDayOf(time));
        }
        return time >= current.open && time < current.close;
    }

    /** Sets {@link #start} and {@link #end} to the bar that holds a time; false if that is outside opening hours. */
    boolean moveTo(long time) {
        if (!isOpenAt(time)) {
            return false;
        }
        long first = steps == null ? current.periodStart : current.open + steps.quotientOf(time - current.open) * step;
        start = Math.max(first, cutStart);
        end = Math.min(step == 0 ? current.periodEnd : first + Math.min(step, current.close - first), cutEnd);
        return true;
    }

    /** When opening hours end, for a time that has just been found to lie within them. */
    long close() {
        return current.close;
    }

    /** When opening hours next begin, after a time that has just been found to lie outside them. */
    long nextOpen(long time) {
        return time < current.open ? current.open : day(calendar.epochDayOf(time) + 1).open;
    }

    /** The trading date of a time, as an epoch day. */
    int epochDayOf(long time) {
        return calendar.epochDayOf(time);
    }

    /** Where the range that cuts the bars ends, or the session of a time if that is sooner. */
    long endOfRangeOrSession(long time) {
        return Math.min(cutEnd, units(session.start(LocalDate.ofEpochDay(calendar.epochDayOf(time) + 1L))));
    }

    /** About how many bars one series can have between two times. */
    long barsBetween(long first, long last) {
        return (long) (((double) last - (double) first) / (double) shortestBar()) + 2;
    }

    /** A step, or else a day. A bar that a range or a session cuts is shorter still. */
    long shortestBar() {
        return step == 0 ? Duration.ofDays(1).toNanos() / Times.nanosPerUnit(timeType) : step;
    }

    /** A range that holds the whole of each bar which has a moment in this one. */
    TimeRange widen(TimeRange range) {
        if (step > 0) {
            long stepNanos = step * Times.nanosPerUnit(timeType);
            return range.shift(-stepNanos, stepNanos);
        }
        return new TimeRange(
                range.hasStart() ? nanos(periodStart(dateOfNanos(range.start()))) : range.start(),
                range.hasEnd() ? nanos(periodEnd(dateOfNanos(Times.plusClamped(range.end(), -1)))) : range.end());
    }

    private Day day(int epochDay) {
        return byEpochDay.computeIfAbsent(epochDay, known -> {
            LocalDate date = LocalDate.ofEpochDay(epochDay);
            return new Day(
                    units(openOf(date)),
                    units(closeOf(date)),
                    units(openOf(periodStart(date))),
                    units(closeOf(periodEnd(date).minusDays(1))));
        });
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

    private Instant openOf(LocalDate date) {
        Bars.Hours hours = spec.hours();
        return hours == null ? session.start(date) : firstFrom(session.start(date), hours.open(), hours);
    }

    private Instant closeOf(LocalDate date) {
        Bars.Hours hours = spec.hours();
        Instant sessionEnd = session.start(date.plusDays(1));
        if (hours == null) {
            return sessionEnd;
        }
        Instant close = firstFrom(openOf(date).plusNanos(1), hours.close(), hours);
        if (close.isAfter(sessionEnd)) {
            throw new InvalidInputException("The hours " + hours.open() + "-" + hours.close() + " in " + zoneOf(hours)
                    + " run past the end of the session of " + date + ", at " + sessionEnd
                    + "; keep the ticks in a table whose session rolls while the market is closed");
        }
        return close;
    }

    /** The first instant, from this one on, at which the hours' clock shows a time. */
    private Instant firstFrom(Instant from, LocalTime time, Bars.Hours hours) {
        ZoneId zone = zoneOf(hours);
        LocalDate date = LocalDate.ofInstant(from, zone);
        Instant today = ZonedDateTime.of(date, time, zone).toInstant();
        return today.isBefore(from)
                ? ZonedDateTime.of(date.plusDays(1), time, zone).toInstant()
                : today;
    }

    private ZoneId zoneOf(Bars.Hours hours) {
        return requireNonNullElse(hours.zone(), session.zone());
    }

    private LocalDate dateOfNanos(long time) {
        return session.dateOf(Times.toInstant(time, ColumnType.TIMESTAMP_NS));
    }

    private long nanos(LocalDate date) {
        return Times.toUnitsClamped(session.start(date), ColumnType.TIMESTAMP_NS);
    }

    private long units(Instant time) {
        return Times.toUnitsClamped(time, timeType);
    }
}
