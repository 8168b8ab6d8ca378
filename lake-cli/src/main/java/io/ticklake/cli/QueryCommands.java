package io.ticklake.cli;

import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

        abstract long run(Scan scan);

        @Override
        final long run(Lake lake) {
            if (limit != null && limit < 0) {
                throw new UsageException("--limit cannot be negative");
            }
            Scan scan = lake.scan(ref.name(), version.choose(roles.options(), ref));
            for (Filter filter : filters) {
                scan = scan.where(filter);
            }
            scan = symbols == null ? scan : scan.symbols(stripped(symbols));
            scan = from == null
                    ? scan
                    : from.value() instanceof Instant time
                            ? scan.from(time)
                            : scan.where(Filter.atLeast(TableSpec.DATE, from.value()));
            scan = to == null
                    ? scan
                    : to.value() instanceof Instant time
                            ? scan.until(time)
                            : scan.where(Filter.less(TableSpec.DATE, to.value()));
            scan = columns == null ? scan : scan.select(stripped(columns));
            return run(limit == null ? scan : scan.limit(limit));
        }

        private static List<String> stripped(List<String> names) {
            return names.stream().map(String::strip).toList();
        }
    }

    @Command(name = "scan", description = "Print the ticks that match, in no particular order.")
    static final class ScanCommand extends Query {
        @Override
        long run(Scan scan) {
            return output.discards() ? Drain.scan(scan) : output.write(scan, console());
        }
    }

    @Command(
            name = "replay",
            description = "Print the ticks that match, in order of time, sequence, symbol and arrival.")
    static final class ReplayCommand extends Query {
        @Override
        long run(Scan scan) {
            return output.discards() ? Drain.replay(scan) : output.write(scan.inTimeOrder(), console());
        }
    }

    @Command(name = "explain", description = "Show what a scan would read, skip and cost, without reading a data page.")
    static final class ExplainCommand extends Query {
        @Option(names = "--replay", description = "Explain a replay in place of a scan.")
        boolean replay;

        @Override
        long run(Scan scan) {
            Explanation plan = (replay ? scan.inTimeOrder() : scan).explain();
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
