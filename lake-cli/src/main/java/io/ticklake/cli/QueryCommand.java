package io.ticklake.cli;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reads ticks. It builds the scan that the options describe. */
abstract class QueryCommand extends TableCommand {
    @Option(names = "--symbols", split = ",", paramLabel = "SYMBOL", description = "Only these symbols.")
    @Nullable
    List<String> symbols;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "From this time on, or from the start of this date's session.")
    Converters.@Nullable Time from;

    @Option(names = "--to", paramLabel = "TIME", description = "Up to, but not at, this time or date.")
    Converters.@Nullable Time to;

    @Option(
            names = "--where",
            paramLabel = "EXPR",
            description = "Only rows that pass, such as \"price > 100 AND venue = 'IEX'\".")
    List<Filter> filters = new ArrayList<>();

    @Option(names = "--columns", split = ",", paramLabel = "COL", description = "Only these columns, in this order.")
    @Nullable
    List<String> columns;

    @Option(names = "--limit", paramLabel = "N", description = "Stop after this many rows.")
    @Nullable
    Long limit;

    @Mixin
    VersionOptions version = new VersionOptions();

    @Mixin
    RoleOptions roles = new RoleOptions();

    @Mixin
    Output output = new Output();

    private final Map<TableRef, Scan> watched = new LinkedHashMap<>();
    private final Map<TableRef, Set<String>> reported = new HashMap<>();

    /** Does the work on the first source, filtered but with all its columns and rows. */
    abstract long run(Scan scan);

    @Override
    final long run(Lake lake) {
        if (limit != null && limit < 0) {
            throw new UsageException("--limit cannot be negative");
        }
        if (from != null
                && to != null
                && from.value().getClass() == to.value().getClass()
                && from.instant().isAfter(to.instant())) {
            throw new UsageException("--from is later than --to");
        }
        long rows = run(filtered(ref));
        if (limit != null && rows == limit && rows > 0 && symbols != null && symbols.size() * watched.size() > 1) {
            // The read stopped before it could tell which symbols have no tick, so look for one of each.
            for (Scan scan : watched.values()) {
                Scan first = scan.select(scan.schema().column(0).name()).limit(1);
                stripped(symbols).forEach(symbol -> Drain.scan(first.symbols(symbol)));
            }
        }
        return rows;
    }

    /** The same scan, telling of the symbols that it is asked for and lacks. */
    final Scan watch(TableRef source, Scan scan) {
        Scan telling = scan.onMissingSymbols(missing -> reportMissing(source, missing));
        watched.put(source, telling);
        return telling;
    }

    /** All of a source, at the version that the options choose. */
    final Scan open(TableRef source) {
        if (version.version != null && !source.equals(ref)) {
            throw new UsageException("Each table counts its own versions; pin them as TABLE@N, or use --tag or --at");
        }
        return lakeAt(source.lake()).scan(source.name(), version.choose(roles.options(), source));
    }

    final Scan filtered(TableRef source) {
        Scan scan = open(source);
        for (Filter filter : filters) {
            try {
                scan = scan.where(filter);
            } catch (InvalidInputException e) {
                throw source.equals(ref)
                        ? e
                        : new InvalidInputException(
                                "--where applies to " + source.location() + " too. " + e.getMessage(), e);
            }
        }
        scan = symbols == null ? scan : scan.symbols(stripped(symbols));
        if (from != null) {
            scan = from.value() instanceof Instant time
                    ? scan.from(time)
                    : scan.where(Filter.atLeast(TableSpec.DATE, from.value()));
        }
        if (to != null) {
            // Another tool's own date column need not follow the session.
            scan = to.value() instanceof LocalDate
                            && scan.schema().find(TableSpec.DATE).isPresent()
                    ? scan.where(Filter.less(TableSpec.DATE, to.value()))
                    : scan.until(to.instant(scan.session()));
        }
        return watch(source, scan);
    }

    /** A result cut to the chosen columns and the limit. */
    final TickSource shaped(TickSource result) {
        TickSource selected = columns == null ? result : result.select(stripped(columns));
        return limit == null ? selected : selected.limit(limit);
    }

    final long print(TickSource result) {
        return output.discards() ? Drain.scan(result) : output.write(result, true, console());
    }

    /** Prints a listing, cut to the limit. */
    final long list(List<String> names, List<? extends List<? extends @Nullable Object>> rows) {
        if (columns != null) {
            throw new UsageException("This command has fixed columns, so leave out --columns");
        }
        return output.write(
                names, limit == null ? rows : rows.subList(0, (int) Math.min(limit, rows.size())), console());
    }

    final void reportMissing(TableRef source, List<String> symbols) {
        Set<String> told = reported.computeIfAbsent(source, first -> new HashSet<>());
        List<String> missing = symbols.stream().filter(told::add).toList();
        if (!missing.isEmpty()) {
            console()
                    .tell("No tick of " + String.join(", ", missing) + " matches in " + source.location()
                            + "; 'ticklake symbols' lists what is there");
        }
    }

    static List<String> stripped(List<String> names) {
        return names.stream().map(String::strip).toList();
    }
}
