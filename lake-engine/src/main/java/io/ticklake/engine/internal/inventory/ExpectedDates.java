package io.ticklake.engine.internal.inventory;

import io.ticklake.engine.internal.calendar.Timetable;
import io.ticklake.engine.internal.calendar.Timetable.Stretch;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Verdict;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.stream.Stream;

/**
 * The dates on which a source should have ticks.
 *
 * @param present the dates on which it has some
 * @param asked the stored times that its filters let through
 */
record ExpectedDates(Timetable timetable, NavigableSet<LocalDate> present, KeySet asked) {
    /** A range that reaches further than this beyond the ticks counts as open on that side. */
    private static final int MAX_EDGE_YEARS = 1;

    /** Those that were asked for at some time when the market is open. */
    List<LocalDate> byCalendar() {
        return span().filter(date -> present.contains(date) || isAskedWhileOpen(date))
                .toList();
    }

    /** The weekdays that were asked for, and the weekends too if most have ticks. */
    List<LocalDate> byWeekday() {
        List<LocalDate> span = span().toList();
        List<LocalDate> weekends =
                span.stream().filter(ExpectedDates::isWeekend).toList();
        boolean tradesOnWeekends =
                2 * weekends.stream().filter(present::contains).count() > weekends.size();
        return span.stream()
                .filter(date -> tradesOnWeekends || !isWeekend(date) || present.contains(date))
                .toList();
    }

    /** The dates that were asked for, as far as the ticks reach where the range is open. */
    private Stream<LocalDate> span() {
        if (present.isEmpty()) {
            return Stream.empty();
        }
        LocalDate first = present.first().minusYears(MAX_EDGE_YEARS);
        LocalDate last = present.last().plusYears(MAX_EDGE_YEARS);
        // A filter for open hours leaves single dates out, so look at a month beyond each edge.
        boolean openStart = isAsked(first.minusMonths(1), first.plusDays(1));
        boolean openEnd = isAsked(last, last.plusMonths(1));
        return (openStart ? present.first() : first)
                .datesUntil((openEnd ? present.last() : last).plusDays(1))
                .filter(date -> present.contains(date) || isAsked(date, date.plusDays(1)));
    }

    private boolean isAskedWhileOpen(LocalDate date) {
        long end = timetable.startOf(date.plusDays(1));
        for (long time = timetable.startOf(date); time < end; ) {
            Stretch stretch = timetable.at(time);
            if (stretch.open() && isAsked(stretch.start(), stretch.end())) {
                return true;
            }
            time = stretch.end();
        }
        return false;
    }

    private boolean isAsked(LocalDate start, LocalDate end) {
        return isAsked(timetable.startOf(start), timetable.startOf(end));
    }

    private boolean isAsked(long start, long end) {
        return asked.covers(Key.of(start), Key.of(end == start ? start : end - 1)) != Verdict.NONE;
    }

    private static boolean isWeekend(LocalDate date) {
        return date.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    }
}
