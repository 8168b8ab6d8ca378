package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * When a market is open: the intervals of each trading date. {@code Calendars}, in the module {@code lake-market}, has those of
 * several exchanges and reads others from files. An implementation is immutable and thread-safe.
 */
public interface TradingCalendar {
    /** The time from {@code open} up to, but not at, {@code close}. */
    record Interval(Instant open, Instant close) {
        /** Refuses an interval that holds no time. */
        public Interval {
            if (!open.isBefore(close)) {
                throw new InvalidInputException("A market closes after it opens, so not from " + open + " to " + close);
            }
        }
    }

    /** What plans and messages call it. */
    String name();

    /** What divides time into its trading dates. That need not be a table's session. */
    Session session();

    /** The first date that it knows. */
    LocalDate firstDate();

    /** The last date that it knows. */
    LocalDate lastDate();

    /**
     * A date's open intervals, in order and within its {@link #session}. A holiday has none.
     *
     * @throws InvalidInputException if it does not know the date
     */
    List<Interval> hoursOn(LocalDate date);

    /** The calendar that a query uses for rows of this session: this one, unless it takes its days from the table, as 24/7 does. */
    default TradingCalendar forSession(Session ofTable) {
        return this;
    }

    /**
     * The dates with open hours, from {@code start} up to, but not on, {@code end}.
     *
     * @throws InvalidInputException if it does not know them all, or if the end is before the start
     */
    default List<LocalDate> tradingDates(LocalDate start, LocalDate end) {
        if (end.isBefore(start)) {
            throw new InvalidInputException("The range starts at " + start + ", after its end at " + end);
        }
        return start.datesUntil(end).filter(date -> !hoursOn(date).isEmpty()).toList();
    }
}
