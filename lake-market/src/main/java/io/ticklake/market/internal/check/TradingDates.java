package io.ticklake.market.internal.check;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.TradingCalendar;
import io.ticklake.TradingCalendar.Interval;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.internal.Times;
import io.ticklake.market.Calendars;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The dates on which a check expects rows: a calendar's trading dates, or without one the weekdays. Only a date that lies
 * wholly in the range counts, since the rest of it may hold its rows.
 */
final class TradingDates {
    /** A range that reaches further than this beyond the rows counts as open on that side, as in a coverage. */
    private static final int MAX_EDGE_YEARS = 1;

    private final Session session;
    private final TimeRange range;
    private final @Nullable TradingCalendar calendar;

    /** Without a calendar, the built-in one that has the rows' own session, whose holidays are then excused. */
    private final @Nullable TradingCalendar local;

    TradingDates(CheckedRows rows, TimeRange range) {
        this.session = rows.timetable.session();
        this.range = range;
        this.calendar = rows.calendar;
        this.local = calendar != null || session.equals(Session.UTC)
                ? null
                : Calendars.names().stream()
                        .map(Calendars::named)
                        .filter(market -> market.session().equals(session))
                        .findFirst()
                        .orElse(null);
    }

    String describe() {
        if (calendar != null) {
            return "a trading date of " + calendar.name();
        }
        return local == null
                ? "a weekday; name a calendar if there are holidays"
                : "a weekday, other than a holiday of " + local.name();
    }

    /** An open end of the range reaches as far as the dates that have rows, and its start is always tried. */
    List<LocalDate> expectedWith(NavigableSet<LocalDate> present) {
        if (present.isEmpty() && !range.hasStart()) {
            return List.of();
        }
        LocalDate start = range.hasStart() ? dateOf(range.start()) : present.first();
        LocalDate first = present.isEmpty() || start.isAfter(present.first().minusYears(MAX_EDGE_YEARS))
                ? start
                : present.first();
        LocalDate last = present.isEmpty() || first.isAfter(present.last()) ? first : present.last();
        if (range.hasEnd() && dateOf(range.end()).isBefore(last.plusYears(MAX_EDGE_YEARS))) {
            last = dateOf(range.end() - 1);
        }
        Set<DayOfWeek> weekendOff = EnumSet.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
        weekendOff.removeIf(day -> mostHaveRows(day, present));
        return first.isAfter(last)
                ? List.of()
                : first.datesUntil(last.plusDays(1))
                        .filter(date -> isInRange(hoursOn(date, weekendOff)))
                        .toList();
    }

    private List<Interval> hoursOn(LocalDate date, Set<DayOfWeek> weekendOff) {
        if (calendar != null) {
            return calendar.hoursOn(date);
        }
        // A market that trades all weekend has no holidays either.
        return weekendOff.contains(date.getDayOfWeek()) || (!weekendOff.isEmpty() && isLocalHoliday(date))
                ? List.of()
                : List.of(new Interval(session.start(date), session.start(date.plusDays(1))));
    }

    private boolean isLocalHoliday(LocalDate date) {
        return local != null
                && !date.isBefore(local.firstDate())
                && !date.isAfter(local.lastDate())
                && local.hoursOn(date).isEmpty();
    }

    private boolean isInRange(List<Interval> hours) {
        return !hours.isEmpty()
                && nanos(hours.get(0).open()) >= range.start()
                && nanos(hours.get(hours.size() - 1).close()) <= range.end();
    }

    private static boolean mostHaveRows(DayOfWeek day, NavigableSet<LocalDate> present) {
        return !present.isEmpty()
                && present.first()
                                .datesUntil(present.last().plusDays(1))
                                .filter(date -> date.getDayOfWeek() == day)
                                .mapToInt(date -> present.contains(date) ? 1 : -1)
                                .sum()
                        > 0;
    }

    private LocalDate dateOf(long nanos) {
        return session.dateOf(Times.toInstant(nanos, ColumnType.TIMESTAMP_NS));
    }

    private static long nanos(Instant time) {
        return Times.toUnitsClamped(time, ColumnType.TIMESTAMP_NS);
    }
}
