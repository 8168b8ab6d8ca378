package io.ticklake.engine.internal.bars;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the bar of a time: sessions, opening hours and equal steps within them, all in stored units. Not thread-safe. */
final class BarClock {
    private record OpeningHours(long open, long close) {}

    private final Session session;
    private final ZoneId zone;
    private final ColumnType timeType;
    private final Bars.@Nullable Hours hours;
    private final long step;
    private final double stepsPerUnit;
    private final SessionCalendar calendar;
    private final TreeMap<Integer, OpeningHours> byDay = new TreeMap<>();
    private OpeningHours current = new OpeningHours(0, 0);

    BarClock(SourceSpec table, BarSpec bars) {
        this.session = table.session();
        this.timeType = table.schema().column(table.timeColumn()).type();
        this.hours = bars.hours();
        this.zone = Objects.requireNonNullElse(hours == null ? null : hours.zone(), session.zone());
        this.calendar = new SessionCalendar(session, timeType);
        boolean stepped = bars.measure() == BarSpec.Measure.TIME && !bars.isDaily();
        this.step = (stepped
                        ? Math.round(bars.amount()) * 1_000_000
                        : Duration.ofDays(2).toNanos())
                / Times.nanosPerUnit(timeType);
        this.stepsPerUnit = 1.0 / (double) step;
    }

    /** Whether a time lies within opening hours. Only if it does may {@link #startOf} be asked about it. */
    boolean isOpenAt(long time) {
        if (time < current.open || time >= current.close) {
            current = hoursOf(calendar.epochDayOf(time));
        }
        return time >= current.open && time < current.close;
    }

    /** When opening hours next begin, after a time at which {@link #isOpenAt} has just said that they are closed. */
    long nextOpen(long time) {
        return time < current.open ? current.open : hoursOf(calendar.epochDayOf(time) + 1).open;
    }

    /** The trading date of a time, as an epoch day. */
    int dayOf(long time) {
        return calendar.epochDayOf(time);
    }

    /** A long division takes as long as all else for a bar. The estimate is at most one step off. */
    long startOf(long time) {
        long elapsed = time - current.open;
        long steps = (long) ((double) elapsed * stepsPerUnit);
        long rest = elapsed - steps * step;
        return time - (rest < 0 ? rest + step : rest >= step ? rest - step : rest);
    }

    long endOf(long start) {
        return start + Math.min(step, current.close - start);
    }

    /** About how many bars one symbol can have between two times. */
    long barsBetween(long first, long last) {
        return (long) (((double) last - (double) first)
                        / (double) Math.min(step, Duration.ofDays(1).toNanos() / Times.nanosPerUnit(timeType)))
                + 2;
    }

    private OpeningHours hoursOf(int epochDay) {
        OpeningHours known = byDay.get(epochDay);
        return known == null ? meet(epochDay) : known;
    }

    private OpeningHours meet(int epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        Instant open = session.start(date);
        Instant close = session.start(date.plusDays(1));
        if (hours != null) {
            open = firstFrom(open, hours.open());
            Instant closing = firstFrom(open.plusNanos(1), hours.close());
            if (closing.isAfter(close)) {
                throw new InvalidInputException("The hours " + hours.open() + "-" + hours.close() + " in " + zone
                        + " run past the end of the session of " + date + ", at " + close
                        + "; keep the ticks in a table whose session rolls while the market is closed");
            }
            close = closing;
        }
        OpeningHours met =
                new OpeningHours(Times.toUnitsClamped(open, timeType), Times.toUnitsClamped(close, timeType));
        byDay.put(epochDay, met);
        return met;
    }

    /** The first instant, from this one on, at which the hours' clock shows a time. */
    private Instant firstFrom(Instant from, LocalTime time) {
        LocalDate date = LocalDate.ofInstant(from, zone);
        Instant today = ZonedDateTime.of(date, time, zone).toInstant();
        return today.isBefore(from)
                ? ZonedDateTime.of(date.plusDays(1), time, zone).toInstant()
                : today;
    }
}
