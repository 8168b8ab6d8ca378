package io.ticklake.cli;

import io.ticklake.Session;
import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.Calendars;
import io.ticklake.store.internal.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The calendar of a query. */
final class CalendarOption {
    @Option(
            names = "--calendar",
            paramLabel = "NAME|FILE",
            description =
                    "Only while this market is open, by its trading dates: XNYS, XLON, XHKG, CME, 24/5, 24/7 or a file.")
    @Nullable
    TradingCalendar chosen;

    /** A built-in calendar, or else the one in a file. */
    static TradingCalendar parse(String text) {
        if (Calendars.names().stream().anyMatch(text::equalsIgnoreCase)) {
            return Calendars.named(text);
        }
        Path file = Locations.localPath(text, "A calendar's file");
        if (Files.notExists(file)) {
            throw new InvalidInputException("'" + text + "' is neither a file nor one of the calendars "
                    + String.join(", ", Calendars.names()));
        }
        return Calendars.read(file);
    }

    /** What gives the rows their trading dates in this query. */
    Session sessionOf(TickSource rows) {
        return chosen == null
                ? rows.session()
                : chosen.forSession(rows.session()).session();
    }

    /** An end of a range. For ticks, a date becomes the start of the calendar's session. */
    Converters.@Nullable Time resolve(Converters.@Nullable Time time, TickSource rows) {
        return time == null || chosen == null || BulkAccess.assumedFacts(rows).bars()
                ? time
                : new Converters.Time(time.instant(sessionOf(rows)));
    }

    /** The rows of open hours. */
    TickSource keepOpen(TickSource rows) {
        return chosen == null ? rows : Calendars.whileOpen(rows, chosen);
    }
}
