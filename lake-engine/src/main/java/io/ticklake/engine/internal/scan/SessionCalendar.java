package io.ticklake.engine.internal.scan;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.internal.Times;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;

/** Trading dates for stored times. It remembers the sessions that it has met, so a date costs no object. Not thread-safe. */
public final class SessionCalendar {
    private final Session session;
    private final ColumnType timeType;
    private final TreeMap<Long, Day> known = new TreeMap<>();
    private Day current = new Day(0, 0, -1);

    private record Day(int epochDay, long first, long last) {}

    public SessionCalendar(TableSpec table) {
        this(table.session(), table.schema().column(table.timeColumn()).type());
    }

    public SessionCalendar(Session session, ColumnType timeType) {
        this.session = session;
        this.timeType = timeType;
    }

    public int epochDayOf(long time) {
        if (time < current.first || time > current.last) {
            Map.Entry<Long, Day> earlier = known.floorEntry(time);
            current = earlier != null && time <= earlier.getValue().last ? earlier.getValue() : meet(time);
        }
        return current.epochDay;
    }

    /** The last stored time before a date's session starts, held within the range of a long. */
    public long lastTimeBefore(LocalDate date) {
        return Times.toUnitsClamped(session.start(date).minusNanos(Times.nanosPerUnit(timeType)), timeType);
    }

    private Day meet(long time) {
        LocalDate date = session.dateOf(Times.toInstant(time, timeType));
        Day day = new Day((int) date.toEpochDay(), lastTimeBefore(date) + 1, lastTimeBefore(date.plusDays(1)));
        known.put(day.first, day);
        return day;
    }
}
