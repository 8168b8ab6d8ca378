package io.ticklake.cli;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.TradingCalendar;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "calendar",
        description = "Print when a market is open: a row for each open interval of each trading date.",
        sortOptions = false,
        abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CalendarCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "NAME|FILE", description = "XNYS, XLON, XHKG, CME, 24/5, 24/7 or a calendar's file.")
    TradingCalendar calendar;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "From this date on; by default the first that it knows.")
    @Nullable
    LocalDate from;

    @Option(
            names = "--to",
            paramLabel = "DATE",
            description = "Up to, but not on, this date; by default as far as it knows.")
    @Nullable
    LocalDate to;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        return ExitCodes.of(command, this::print);
    }

    private void print() {
        if (from != null && to != null && from.isAfter(to)) {
            throw new UsageException("--from is later than --to");
        }
        output.requireFitForList();
        output.path(); // Refuses a file that lies in a table.
        LocalDate start = requireNonNullElse(from, calendar.firstDate());
        LocalDate end = requireNonNullElse(to, calendar.lastDate().plusDays(1));
        if (start.isAfter(end)) {
            // The one end that was given lies outside the calendar's years, which it then names.
            calendar.hoursOn(requireNonNullElse(from, end));
        }
        List<List<Object>> rows = calendar.tradingDates(start, end).stream()
                .flatMap(date -> calendar.hoursOn(date).stream()
                        .map(hours -> List.<Object>of(date, hours.open(), hours.close())))
                .toList();
        output.write(List.of("date", "open", "close"), rows, Console.of(command));
    }
}
