package io.ticklake.engine.plans;

import io.ticklake.Session;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The model of where bars of time start and end, before a range cuts them. */
final class NaiveGrid {
    private static final LocalDate FIRST_MONDAY = LocalDate.of(1970, 1, 5);

    record Span(long start, long end) {
        boolean holds(long time) {
            return start <= time && time < end;
        }
    }

    private final Session session;
    private final BarRule rule;
    private final Map<LocalDate, Span> openHours = new HashMap<>();

    NaiveGrid(Session session, BarRule rule) {
        this.session = session;
        this.rule = rule;
    }

    /** The hours of the session that holds this time. */
    Span hoursAround(long time) {
        return hoursOf(dateOf(time));
    }

    long sessionEnd(long time) {
        return Values.nanos(session.start(dateOf(time).plusDays(1)));
    }

    /** The bar of a time within the hours. */
    Span barAt(long time) {
        LocalDate date = dateOf(time);
        long amount = rule.amount();
        if (rule.measure() == BarRule.Measure.NANOS) {
            Span hours = hoursOf(date);
            long start = time - (time - hours.start) % amount;
            return new Span(start, Math.min(start + amount, hours.end));
        } else if (rule.measure() == BarRule.Measure.WEEKS) {
            LocalDate monday = date.minusDays(Math.floorMod(ChronoUnit.DAYS.between(FIRST_MONDAY, date), 7 * amount));
            return days(monday, monday.plusWeeks(amount));
        } else if (rule.measure() == BarRule.Measure.MONTHS) {
            long months = (date.getYear() - 1970) * 12L + date.getMonthValue() - 1;
            LocalDate first = date.withDayOfMonth(1).minusMonths(Math.floorMod(months, amount));
            return days(first, first.plusMonths(amount));
        }
        return hoursOf(date);
    }

    Span after(Span bar) {
        return barAt(hoursAround(bar.end).holds(bar.end) ? bar.end : hoursAround(sessionEnd(bar.end - 1)).start);
    }

    private Span days(LocalDate first, LocalDate end) {
        return new Span(hoursOf(first).start, hoursOf(end.minusDays(1)).end);
    }

    private LocalDate dateOf(long time) {
        return session.dateOf(Values.instant(time));
    }

    private Span hoursOf(LocalDate date) {
        return openHours.computeIfAbsent(date, unused -> {
            Instant start = session.start(date);
            Instant end = session.start(date.plusDays(1));
            if (rule.hours() == null) {
                return new Span(Values.nanos(start), Values.nanos(end));
            }
            Instant open = next(rule.hours().open(), start);
            Instant close = next(rule.hours().close(), open.plusNanos(1));
            Refused.unless(!close.isAfter(end), "the hours run past the session");
            return new Span(Values.nanos(open), Values.nanos(close));
        });
    }

    private Instant next(LocalTime clock, Instant earliest) {
        ZoneId zone = Objects.requireNonNullElse(rule.hours().zone(), session.zone());
        LocalDate date = LocalDate.ofInstant(earliest, zone);
        Instant today = ZonedDateTime.of(date, clock, zone).toInstant();
        return today.isBefore(earliest)
                ? ZonedDateTime.of(date.plusDays(1), clock, zone).toInstant()
                : today;
    }
}
