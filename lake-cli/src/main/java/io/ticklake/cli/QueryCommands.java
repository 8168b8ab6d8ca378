package io.ticklake.cli;

import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that select ticks. */
final class QueryCommands {
    private QueryCommands() {}

    /** Builds the scan that the options describe. */
    abstract static class Query extends TableCommand {
        @Option(names = "--symbols", split = ",", paramLabel = "SYMBOL", description = "Only these symbols.")
        @Nullable
        List<String> symbols;

        @Option(
                names = "--from",
                paramLabel = "T",
                description = "From this time on, or from the start of this date's session.")
        Converters.@Nullable Time from;

        @Option(names = "--to", paramLabel = "T", description = "Up to, but not at, this time or date.")
        Converters.@Nullable Time to;

        @Option(
                names = "--where",
                paramLabel = "EXPR",
                description = "Only rows that pass, such as \"price > 100 AND venue = 'IEX'\".")
        List<Filter> filters = new ArrayList<>();

        @Option(
                names = "--columns",
                split = ",",
                paramLabel = "COL",
                description = "Only these columns, in this order.")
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
            return run(filtered(ref));
        }

        /** All of a source, at the version that the options choose. */
        final Scan open(TableRef source) {
            if (version.version != null && !source.equals(ref)) {
                throw new UsageException(
                        "Each table counts its own versions; pin them as TABLE@N, or use --tag or --at");
            }
            return lakeAt(source.lake()).scan(source.name(), version.choose(roles.options(), source));
        }

        final Scan filtered(TableRef source) {
            Scan scan = open(source).onMissingSymbols(missing -> reportMissing(source, missing));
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
                scan = to.value() instanceof Instant time
                        ? scan.until(time)
                        : scan.where(Filter.less(TableSpec.DATE, to.value()));
            }
            return scan;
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

        final void reportMissing(TableRef source, List<String> missing) {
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

    @Command(name = "scan", description = "Print the ticks that match, in no particular order.")
    static final class ScanCommand extends Query {
        @Override
        long run(Scan scan) {
            return print(shaped(scan));
        }
    }

    @Command(
            name = "replay",
            description = "Print the ticks that match, in order of time, table, sequence, symbol and arrival.")
    static final class ReplayCommand extends Query {
        @Parameters(index = "1..*", paramLabel = "TABLE", description = "More tables to merge in.")
        List<TableRef> others = new ArrayList<>();

        @Option(
                names = "--by-sequence",
                description = "For tables of one feed: order by time, sequence and then table.")
        boolean bySequence;

        @Option(names = "--fingerprint", description = "Print only a hash of the ticks and their order.")
        boolean fingerprint;

        @Override
        long run(Scan scan) {
            TickSource ticks =
                    shaped(others.isEmpty() ? scan.inTimeOrder() : merged(scan).asRows());
            if (fingerprint && output.file != null) {
                throw new UsageException("--fingerprint prints one line; redirect it in place of --out");
            } else if (fingerprint) {
                Replay.Fingerprint print = (others.isEmpty() || columns != null || limit != null
                                ? Replay.of(ticks)
                                : merged(scan))
                        .fingerprint();
                console().print(print.digest());
                return print.ticks();
            }
            return output.discards() ? Drain.replay(ticks) : output.write(ticks, true, console());
        }

        private Replay merged(Scan first) {
            Replay replay =
                    Replay.of(Stream.concat(Stream.of(first), others.stream().map(this::filtered))
                            .toList());
            return bySequence ? replay.bySequence() : replay;
        }
    }

    @Command(name = "explain", description = "Show what a scan would read, skip and cost, without reading a data page.")
    static final class ExplainCommand extends Query {
        @Option(names = "--replay", description = "Explain a replay in place of a scan.")
        boolean replay;

        @Override
        long run(Scan scan) {
            Explanation plan = ((Scan) shaped(replay ? scan.inTimeOrder() : scan)).explain();
            Facts facts = new Facts();
            add(facts, "files", plan.files());
            add(facts, "rowGroups", plan.rowGroups());
            add(facts, "pages", plan.pages());
            facts.add("candidateRows", plan.candidateRows())
                    .add("gets", plan.usage().gets())
                    .add("bytesRead", plan.usage().bytesRead())
                    .add("dataBytesRead", plan.usage().dataBytesRead())
                    .add("usd", Words.usd(plan.usage()))
                    .add("estimate", !plan.exact())
                    .write(output, console());
            return 0;
        }

        private static void add(Facts facts, String name, Explanation.Stage stage) {
            facts.add(name + "Kept", stage.kept()).add(name + "Skipped", stage.skipped());
        }
    }
}
