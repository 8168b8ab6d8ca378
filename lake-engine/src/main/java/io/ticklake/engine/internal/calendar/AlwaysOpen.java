package io.ticklake.engine.internal.calendar;

import io.ticklake.Session;
import io.ticklake.TradingCalendar;
import io.ticklake.internal.SessionHours;
import java.time.LocalDate;
import java.time.Year;
import java.util.List;

/** The calendar of a query that names none: the whole of every session. */
record AlwaysOpen(Session session) implements TradingCalendar {
    @Override
    public String name() {
        return session.toString();
    }

    @Override
    public LocalDate firstDate() {
        return Year.of(Year.MIN_VALUE + 1).atDay(1);
    }

    @Override
    public LocalDate lastDate() {
        return Year.of(Year.MAX_VALUE).atDay(1);
    }

    @Override
    public List<Interval> hoursOn(LocalDate date) {
        return List.of(new SessionHours(session, date).whole());
    }
}
