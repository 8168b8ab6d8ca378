package io.ticklake.market.internal.calendar;

import io.ticklake.Session;
import io.ticklake.TradingCalendar;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.SessionHours;
import java.time.LocalDate;
import java.util.List;

/**
 * A calendar of rules. Each date starts closed, and the rules that name it change its hours in turn.
 *
 * @param followsTable whether a query replaces the session with that of its rows
 */
public record RuleCalendar(
        String name, Session session, boolean followsTable, LocalDate firstDate, LocalDate lastDate, List<Rule> rules)
        implements TradingCalendar {
    /** One line of a calendar's file. */
    record Rule(int line, Days days, Change change) {}

    @Override
    public List<Interval> hoursOn(LocalDate date) {
        if (date.isBefore(firstDate) || date.isAfter(lastDate)) {
            throw new InvalidInputException("The calendar " + name + " knows the years " + firstDate.getYear() + " to "
                    + lastDate.getYear() + ", and not " + date
                    + "; narrow the range of time, or use a calendar file that has that year");
        }
        List<Interval> hours = List.of();
        for (Rule rule : rules) {
            hours = rule.days.include(date) ? apply(rule, date, hours) : hours;
        }
        return hours;
    }

    @Override
    public TradingCalendar forSession(Session ofTable) {
        return followsTable ? new RuleCalendar(name, ofTable, true, firstDate, lastDate, rules) : this;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Refuses hours that do not fit the date's session, and names their line. */
    List<Interval> apply(Rule rule, LocalDate date, List<Interval> hours) {
        try {
            return rule.change.apply(new SessionHours(session, date), hours);
        } catch (InvalidInputException e) {
            throw CalendarFile.problem(name, rule.line, e);
        }
    }
}
