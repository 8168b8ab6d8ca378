package io.ticklake.market;

import io.ticklake.Bars;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.calendar.BuiltInCalendars;
import io.ticklake.market.internal.calendar.CalendarFile;
import io.ticklake.market.internal.calendar.OpenHours;
import java.nio.file.Path;
import java.util.List;

/**
 * Exchanges' calendars, for {@link Bars#calendar}, for coverage and as a filter. {@code docs/calendars.md} has their years and
 * sources, and the format of a file.
 *
 * <pre>{@code
 * TradingCalendar nyse = Calendars.named("XNYS");
 * TickSource regular = Calendars.whileOpen(trades.scan(), nyse);
 * }</pre>
 */
public final class Calendars {
    private Calendars() {}

    /** The built-in calendars: XNYS, XLON, XHKG, CME (its equity futures), 24/5 and 24/7. */
    public static List<String> names() {
        return BuiltInCalendars.NAMES;
    }

    /**
     * A built-in calendar. Letter case does not matter.
     *
     * @throws InvalidInputException unless it is one of the {@link #names}
     */
    public static TradingCalendar named(String name) {
        return BuiltInCalendars.named(name);
    }

    /**
     * Reads a calendar from a file, whose name it takes.
     *
     * @throws InvalidInputException if the file cannot be read, or with the number of a line that is wrong
     */
    public static TradingCalendar read(Path file) {
        return CalendarFile.read(file);
    }

    /**
     * Reads a calendar from the text of a file.
     *
     * @throws InvalidInputException with the number of a line that is wrong
     */
    public static TradingCalendar parse(String name, String text) {
        return CalendarFile.parse(name, text);
    }

    /**
     * Keeps the ticks at which the market is open, or the bars in which it is open at some time. For ticks this is a filter on
     * time: it skips files and pages, and a {@link Scan} within the calendar's years stays one. Reading fails at a row whose date
     * the calendar does not know.
     */
    public static TickSource whileOpen(TickSource source, TradingCalendar calendar) {
        return OpenHours.keep(source, calendar);
    }
}
