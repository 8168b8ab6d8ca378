package io.ticklake.internal;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.Bars;
import io.ticklake.Session;
import io.ticklake.TradingCalendar.Interval;
import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** Places times of day within the session of one trading date. */
public record SessionHours(Session session, LocalDate date) {
    public Interval whole() {
        return new Interval(session.start(date), session.start(date.plusDays(1)));
    }

    /** Refuses hours that run past the session's end. */
    public Interval of(Bars.Hours hours) {
        ZoneId zone = requireNonNullElse(hours.zone(), session.zone());
        Instant open = firstFrom(session.start(date), hours.open(), zone);
        Instant close = firstFrom(open.plusNanos(1), hours.close(), zone);
        Instant sessionEnd = session.start(date.plusDays(1));
        if (close.isAfter(sessionEnd)) {
            throw new InvalidInputException("The hours " + hours.open() + "-" + hours.close() + " in " + zone
                    + " run past the end of the session of " + date + ", at " + sessionEnd
                    + "; use a table or a calendar whose session rolls while the market is closed");
        }
        return new Interval(open, close);
    }

    /** The first instant, from this one on, at which a zone's clocks show a time. */
    private static Instant firstFrom(Instant from, LocalTime time, ZoneId zone) {
        LocalDate day = LocalDate.ofInstant(from, zone);
        Instant today = ZonedDateTime.of(day, time, zone).toInstant();
        return today.isBefore(from)
                ? ZonedDateTime.of(day.plusDays(1), time, zone).toInstant()
                : today;
    }
}
