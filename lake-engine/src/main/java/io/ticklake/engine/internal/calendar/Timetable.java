package io.ticklake.engine.internal.calendar;

import static java.util.Objects.requireNonNull;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.TradingCalendar;
import io.ticklake.TradingCalendar.Interval;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.SessionHours;
import io.ticklake.internal.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A calendar in the units of stored times. It remembers the dates that it has met, so a row costs no object. A time on a date that
 * the calendar does not know is refused. Not thread-safe.
 */
public final class Timetable {
    /** A part of one trading date in which the market stays open, or stays closed. It does not hold its end. */
    public record Stretch(long start, long end, boolean open, int epochDay) {}

    private final TradingCalendar calendar;
    private final Bars.@Nullable Hours hours;
    private final ColumnType timeType;
    private final TreeMap<Long, Stretch> byStart = new TreeMap<>();
    private Stretch current = new Stretch(0, 0, false, 0);

    /**
     * @param calendar null for the whole of each of the rows' sessions
     * @param hours if not null, the market counts as closed outside them
     */
    public Timetable(RowType rows, @Nullable TradingCalendar calendar, Bars.@Nullable Hours hours) {
        this.calendar = calendar == null ? new AlwaysOpen(rows.session()) : calendar.forSession(rows.session());
        this.hours = hours;
        this.timeType = rows.startColumn().type();
    }

    /** What gives a time its trading date. */
    public Session session() {
        return calendar.session();
    }

    /** When a trading date's session starts. The calendar need not know the date. */
    public long startOf(LocalDate date) {
        return units(session().start(date));
    }

    /** Whether the calendar knows the date of a time. */
    public boolean knows(long time) {
        LocalDate date = dateOf(time);
        return !date.isBefore(calendar.firstDate()) && !date.isAfter(calendar.lastDate());
    }

    /** The stretch that holds a time. */
    public Stretch at(long time) {
        if (time < current.start || time >= current.end) {
            current = find(time);
        }
        return current;
    }

    /** The first open time from {@code start} on, or {@code end} if there is none before that. */
    public long firstOpen(long start, long end) {
        long time = start;
        while (time < end && !at(time).open) {
            time = current.end;
        }
        return Math.min(time, end);
    }

    /** Where the last open time before {@code end} ends. There must be one. */
    public long lastClose(long end) {
        long time = end;
        while (!at(time - 1).open) {
            time = current.start;
        }
        return time;
    }

    /** For how long the market is open between two times. */
    public long openTimeBetween(long start, long end) {
        long total = 0;
        for (long time = start; time < end; time = current.end) {
            total += at(time).open ? Math.min(current.end, end) - time : 0;
        }
        return total;
    }

    private Stretch find(long time) {
        Map.Entry<Long, Stretch> earlier = byStart.floorEntry(time);
        if (earlier == null || time >= earlier.getValue().end) {
            learn(dateOf(time));
        }
        return requireNonNull(byStart.floorEntry(time)).getValue();
    }

    /** Cuts a date's session into stretches. */
    private void learn(LocalDate date) {
        SessionHours day = new SessionHours(session(), date);
        Interval whole = day.whole();
        Interval counted = hours == null ? whole : day.of(hours);
        Instant lastClose = whole.open();
        long time = units(whole.open());
        for (Interval interval : calendar.hoursOn(date)) {
            if (interval.open().isBefore(lastClose) || interval.close().isAfter(whole.close())) {
                throw new InvalidInputException("The hours of the calendar " + calendar.name() + " on " + date
                        + " are not in order within its session " + session() + ": " + calendar.hoursOn(date));
            }
            lastClose = interval.close();
            long open = Math.max(units(interval.open()), units(counted.open()));
            long close = Math.min(units(interval.close()), units(counted.close()));
            if (open < close) {
                add(time, open, false, date);
                add(open, close, true, date);
                time = close;
            }
        }
        add(time, units(whole.close()), false, date);
    }

    private void add(long start, long end, boolean open, LocalDate date) {
        if (start < end) {
            byStart.put(start, new Stretch(start, end, open, (int) date.toEpochDay()));
        }
    }

    private LocalDate dateOf(long time) {
        return session().dateOf(Times.toInstant(time, timeType));
    }

    private long units(Instant time) {
        return Times.toUnitsClamped(time, timeType);
    }
}
