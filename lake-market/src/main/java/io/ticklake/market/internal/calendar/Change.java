package io.ticklake.market.internal.calendar;

import io.ticklake.Bars;
import io.ticklake.TradingCalendar.Interval;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.SessionHours;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The right side of a rule: what it does to the hours that earlier rules gave a date. */
@FunctionalInterface
interface Change {
    List<Interval> apply(SessionHours day, List<Interval> earlier);

    static Change parse(String text) {
        String words = text.toLowerCase(Locale.ROOT);
        if (words.equals("closed")) {
            return (day, earlier) -> List.of();
        } else if (words.equals("all day")) {
            return (day, earlier) -> List.of(day.whole());
        } else if (words.matches("(opens|closes) [\\d:]+")) {
            LocalTime time = LocalTime.parse(
                    words.substring(words.indexOf(' ') + 1), DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT));
            return words.startsWith("opens") ? opensAt(time) : closesAt(time);
        } else if (words.matches("\\d.*")) {
            return hours(Pattern.compile("[, ]+")
                    .splitAsStream(text.replaceAll(" ?- ?", "-"))
                    .map(Bars.Hours::parse)
                    .toList());
        }
        throw new InvalidInputException(
                "'" + text
                        + "' are not hours; write 09:30-12:00 13:00-16:00, 'all day', 'closed', 'opens 10:00' or 'closes 13:00'");
    }

    private static Change hours(List<Bars.Hours> hours) {
        return (day, earlier) -> {
            List<Interval> intervals = hours.stream().map(day::of).toList();
            for (int i = 1; i < intervals.size(); i++) {
                if (intervals.get(i).open().isBefore(intervals.get(i - 1).close())) {
                    throw new InvalidInputException(
                            "The hours that open at " + hours.get(i).open()
                                    + " must follow those before them, within the session " + day.session());
                }
            }
            return intervals;
        };
    }

    /** Moves the first open, and drops the intervals that are over by then. A closed date stays closed. */
    private static Change opensAt(LocalTime time) {
        return (day, earlier) -> {
            Instant open =
                    day.of(new Bars.Hours(time, day.session().roll(), null)).open();
            List<Interval> kept = new ArrayList<>(earlier);
            kept.removeIf(interval -> !interval.close().isAfter(open));
            requireSomeLeft(earlier, kept, "opens " + time);
            if (!kept.isEmpty()) {
                kept.set(0, new Interval(open, kept.get(0).close()));
            }
            return List.copyOf(kept);
        };
    }

    /** Moves the last close, and drops the intervals that have not begun by then. A closed date stays closed. */
    private static Change closesAt(LocalTime time) {
        return (day, earlier) -> {
            Instant close =
                    day.of(new Bars.Hours(day.session().roll(), time, null)).close();
            List<Interval> kept = new ArrayList<>(earlier);
            kept.removeIf(interval -> !interval.open().isBefore(close));
            requireSomeLeft(earlier, kept, "closes " + time);
            if (!kept.isEmpty()) {
                kept.set(kept.size() - 1, new Interval(kept.get(kept.size() - 1).open(), close));
            }
            return List.copyOf(kept);
        };
    }

    private static void requireSomeLeft(List<Interval> earlier, List<Interval> kept, String change) {
        if (kept.isEmpty() && !earlier.isEmpty()) {
            throw new InvalidInputException("'" + change + "' leaves nothing of the hours that open at "
                    + earlier.get(0).open() + "; use the 24-hour clock, or write 'closed'");
        }
    }
}
