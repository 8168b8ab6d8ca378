package io.ticklake.market;

import io.ticklake.TradingCalendar;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The model of a calendar in a query: a list of all its open intervals and of all its bars, searched from the start. */
final class NaiveSchedule {
    static final UnaryOperator<LocalDate> DAY = date -> date;
    static final UnaryOperator<LocalDate> WEEK = date -> date.with(DayOfWeek.MONDAY);
    static final UnaryOperator<LocalDate> MONTH = date -> date.withDayOfMonth(1);

    record Span(LocalDate date, Instant start, Instant end) {
        boolean holds(Instant time) {
            return !time.isBefore(start) && time.isBefore(end);
        }
    }

    final List<Span> open = new ArrayList<>();

    NaiveSchedule(TradingCalendar calendar, LocalDate from, LocalDate to) {
        from.datesUntil(to)
                .forEach(date ->
                        calendar.hoursOn(date).forEach(hours -> open.add(new Span(date, hours.open(), hours.close()))));
    }

    /** The trading date of a time, if the market is open then. */
    Optional<LocalDate> dateOf(Instant time) {
        return open.stream().filter(span -> span.holds(time)).map(Span::date).findFirst();
    }

    Duration openTime(Instant from, Instant to) {
        return open.stream()
                .map(span -> Duration.between(
                        from.isAfter(span.start) ? from : span.start, to.isBefore(span.end) ? to : span.end))
                .filter(overlap -> !overlap.isNegative())
                .reduce(Duration.ZERO, Duration::plus);
    }

    List<Span> barsOf(Duration step) {
        List<Span> bars = new ArrayList<>();
        for (Span hours : open) {
            for (Instant start = hours.start; start.isBefore(hours.end); start = start.plus(step)) {
                bars.add(new Span(
                        hours.date, start, start.plus(step).isAfter(hours.end) ? hours.end : start.plus(step)));
            }
        }
        return bars;
    }

    List<Span> barsOf(UnaryOperator<LocalDate> period) {
        Map<LocalDate, Span> bars = new LinkedHashMap<>();
        open.forEach(hours -> bars.merge(
                period.apply(hours.date), hours, (first, next) -> new Span(first.date, first.start, next.end)));
        return List.copyOf(bars.values());
    }
}
