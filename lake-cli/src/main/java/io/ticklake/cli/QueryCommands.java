package io.ticklake.cli;

import io.ticklake.Explanation;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that select ticks. */
final class QueryCommands {
    private QueryCommands() {}

    @Command(name = "scan", description = "Print the ticks that match, in no particular order.")
    static final class ScanCommand extends QueryCommand {
        @Override
        long run(Scan scan) {
            return print(shaped(scan));
        }
    }

    @Command(
            name = "replay",
            description = "Print the ticks that match, in order of time, table, sequence, symbol and arrival.")
    static final class ReplayCommand extends QueryCommand {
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
            List<Scan> scans = Stream.concat(Stream.of(scan), others.stream().map(this::filtered))
                    .toList();
            if (fingerprint) {
                return printFingerprint(scans);
            }
            TickSource ticks =
                    shaped(others.isEmpty() ? scan.inTimeOrder() : merged(scans).asRows());
            return output.discards() ? Drain.replay(ticks) : output.write(ticks, true, console());
        }

        private Replay merged(List<Scan> scans) {
            return bySequence && scans.size() > 1 ? Replay.of(scans).bySequence() : Replay.of(scans);
        }

        /** Columns and limit are applied to each table, so that the digest is the one that a program gets. */
        private long printFingerprint(List<Scan> scans) {
            if (output.file != null) {
                throw new UsageException("--fingerprint prints one line; redirect it in place of --out");
            }
            List<Scan> selected = columns == null ? scans : selecting(stripped(columns), scans);
            Replay.Fingerprint print =
                    merged(limit == null ? selected : limited(limit, selected)).fingerprint();
            console().print(print.digest());
            return print.ticks();
        }

        /** Each scan with those of the columns that it has. A name that none has is left in, to be refused. */
        private static List<Scan> selecting(List<String> names, List<Scan> scans) {
            List<Scan> selected = new ArrayList<>();
            for (Scan scan : scans) {
                List<String> own = names.stream()
                        .filter(name -> has(scan, name) || scans.stream().noneMatch(other -> has(other, name)))
                        .toList();
                if (own.isEmpty()) {
                    throw new UsageException(
                            "With --fingerprint, --columns must name a column of each table, such as ts");
                }
                selected.add(scan.select(own));
            }
            return selected;
        }

        private static boolean has(Scan scan, String column) {
            return scan.schema().find(column).isPresent();
        }

        /** Each scan cut to its share of the merge's first rows. */
        private List<Scan> limited(long rows, List<Scan> scans) {
            long[] shares = new long[scans.size()];
            try (TickCursor ticks = merged(scans).open()) {
                for (long row = 0; row < rows && ticks.next(); row++) {
                    shares[ticks.source()]++;
                }
            }
            return IntStream.range(0, shares.length)
                    .mapToObj(i -> scans.get(i).limit(shares[i]))
                    .toList();
        }
    }

    @Command(name = "explain", description = "Show what a scan would read, skip and cost, without reading a data page.")
    static final class ExplainCommand extends QueryCommand {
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
