package io.ticklake.cli;

import static java.util.Objects.requireNonNull;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Coverage;
import io.ticklake.Scan;
import io.ticklake.Session;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bars.BarInputs;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.TableFacts;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that compute from ticks. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BacktestCommands {
    private BacktestCommands() {}

    @Command(name = "bars", description = "Print open, high, low, close, volume and VWAP for each symbol and bar.")
    static final class BarsCommand extends QueryCommand {
        @Option(
                names = "--every",
                paramLabel = "DURATION",
                description = "The length of a bar, such as 1s or 5m; 1d is a session. 1m by default.")
        @Nullable
        Duration every;

        @Option(names = "--ticks", paramLabel = "N", description = "Close a bar after this many ticks.")
        @Nullable
        Long ticks;

        @Option(names = "--volume", paramLabel = "N", description = "Close a bar at this much size.")
        @Nullable
        Double volume;

        @Option(names = "--value", paramLabel = "N", description = "Close a bar at this much price times size.")
        @Nullable
        Double value;

        @Option(
                names = "--hours",
                paramLabel = "HH:MM-HH:MM[@ZONE]",
                description = "Only these hours, by default in the session's zone; bars start at the open.")
        Bars.@Nullable Hours hours;

        @Option(
                names = "--price",
                split = ",",
                paramLabel = "COL",
                description = "The price column, or BID,ASK for their midpoint; by default the table's own, or price.")
        @Nullable
        List<String> price;

        @Option(
                names = "--size",
                paramLabel = "COL",
                description = "The size column; by default the table's own, or size.")
        @Nullable
        String size;

        @Override
        long run(Scan scan) {
            if (hours != null && hours.zone() == null && scan.session().equals(Session.UTC)) {
                console()
                        .tell(
                                "The hours are in UTC, as this table's session is; name another zone as in 09:30-16:00@America/New_York");
            }
            Bars bars = UsageException.checking(this::bars);
            TickSource result = shaped(scan.bars(bars));
            ColumnMeanings meanings = BulkAccess.facts(scan)
                    .map(TableFacts::meanings)
                    .orElseGet(() -> ColumnMeanings.guess(scan.schema()));
            if (size == null
                    && (price == null || price.size() == 1)
                    && BarInputs.sizeOf(scan.schema(), meanings).isEmpty()) {
                console()
                        .tell("There is no column " + (meanings.bars() ? "volume" : "size")
                                + ", so volume and vwap are empty; --size COL names another");
            }
            return print(result);
        }

        private Bars bars() {
            if (Stream.of(every, ticks, volume, value).filter(Objects::nonNull).count() > 1) {
                throw new UsageException("Give one of --every, --ticks, --volume and --value");
            }
            Bars bars = ticks != null
                    ? Bars.ofTicks(ticks)
                    : volume != null
                            ? Bars.ofVolume(volume)
                            : value != null
                                    ? Bars.ofValue(value)
                                    : Bars.every(every == null ? Duration.ofMinutes(1) : every);
            bars = hours == null ? bars : bars.hours(hours);
            bars = size == null ? bars : bars.size(size);
            if (price == null) {
                return bars;
            }
            List<String> prices = stripped(price);
            return switch (prices.size()) {
                case 1 -> bars.price(prices.get(0));
                case 2 -> bars.midpoint(prices.get(0), prices.get(1));
                default -> throw new UsageException("--price takes one column, or a bid and an ask; not " + prices);
            };
        }
    }

    @Command(
            name = "asof",
            description = "Print each trade with the quote of its symbol that was in force. Filters choose the trades.")
    static final class AsOfCommand extends QueryCommand {
        @Parameters(index = "1", paramLabel = "QUOTES", description = "The table of quotes.")
        TableRef quotes;

        @Option(
                names = "--within",
                paramLabel = "DURATION",
                description = "Leave out a quote that is older than this, such as 1s.")
        @Nullable
        Duration within;

        @Option(names = "--strict", description = "Take only quotes from before the trade's time.")
        boolean strict;

        @Option(names = "--fill", description = "Carry each quote column's last value over its nulls.")
        boolean fill;

        @Option(names = "--by-sequence", description = "At equal times, compare the tables' sequence numbers.")
        boolean bySequence;

        @Override
        long run(Scan scan) {
            AsOf rule = strict ? AsOf.strictlyBefore() : AsOf.inclusive();
            rule = within == null ? rule : rule.within(within);
            rule = fill ? rule.fill() : rule;
            rule = bySequence ? rule.bySequence() : rule;
            return print(shaped(scan.asOf(watch(quotes, open(quotes)), rule)));
        }
    }

    @Command(name = "last", description = "Print each symbol's last tick that matches.")
    static final class LastCommand extends QueryCommand {
        @Option(
                names = "--before",
                paramLabel = "TIME",
                description = "The last before this time, or before this date's session.")
        Converters.@Nullable Time before;

        @Override
        long run(Scan scan) {
            return print(shaped(scan.lastBefore(before == null ? Instant.MAX : before.instant(scan.session()))));
        }
    }

    @Command(name = "symbols", description = "List the symbols that have ticks.")
    static final class SymbolsCommand extends QueryCommand {
        @Override
        long run(Scan scan) {
            List<String> found = scan.distinctSymbols();
            if (symbols != null) {
                reportMissing(
                        ref,
                        stripped(symbols).stream()
                                .filter(symbol -> !found.contains(symbol))
                                .toList());
            }
            return list(List.of("symbol"), found.stream().map(List::of).toList());
        }
    }

    @Command(
            name = "coverage",
            description = "List rows, first and last time and gaps by symbol and date; a missing day has 0 rows.")
    static final class CoverageCommand extends QueryCommand {
        @Option(
                names = "--gap",
                paramLabel = "DURATION",
                description = "Count the gaps that are longer than this; 5m by default.")
        Duration gap = Duration.ofMinutes(5);

        @Override
        long run(Scan scan) {
            Coverage coverage = scan.coverage(gap);
            Map<String, Map<LocalDate, List<@Nullable Object>>> lines = new LinkedHashMap<>();
            for (Coverage.Day day : coverage.days()) {
                lines.computeIfAbsent(day.symbol(), symbol -> new TreeMap<>())
                        .put(
                                day.date(),
                                Arrays.asList(
                                        day.symbol(),
                                        day.date(),
                                        day.rows(),
                                        day.first(),
                                        day.last(),
                                        day.longestGap().toNanos() / 1e9,
                                        day.longestGapStart(),
                                        day.longGaps()));
            }
            coverage.missingDates()
                    .forEach((symbol, dates) -> dates.forEach(date -> requireNonNull(lines.get(symbol))
                            .put(date, Arrays.asList(symbol, date, 0L, null, null, null, null, null))));
            return list(
                    List.of(
                            "symbol",
                            "date",
                            "rows",
                            "first",
                            "last",
                            "longestGapSeconds",
                            "longestGapStart",
                            "longGaps"),
                    lines.values().stream()
                            .flatMap(days -> days.values().stream())
                            .toList());
        }
    }
}
