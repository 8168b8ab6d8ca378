package io.ticklake.cli;

import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Print the ticks that match, in order of time, table, sequence, symbol and arrival.")
final class ReplayCommand extends QueryCommand {
    @Parameters(index = "1..*", paramLabel = "TABLE", description = "More tables to merge in.")
    List<TableRef> others = new ArrayList<>();

    @Option(names = "--by-sequence", description = "For tables of one feed: order by time, sequence and then table.")
    boolean bySequence;

    @Option(names = "--fingerprint", description = "Print only a hash of the ticks and their order.")
    boolean fingerprint;

    @Mixin
    FollowOptions follow = new FollowOptions();

    @Override
    long query() {
        if (fingerprint && (output.file != null || output.streamsArrow() || into != null)) {
            throw new UsageException(
                    "--fingerprint prints one line; redirect it in place of --out, --output arrow or --into");
        }
        List<TableRef> tables = Stream.concat(Stream.of(ref), others.stream()).toList();
        follow.check(tables);
        if (follow.enabled) {
            checkFollowing(tables);
        }
        List<TickSource> inputs = inputs(tables);
        if (follow.enabled && !describe) {
            return printLive(steps.applyToResult(asRows(inputs)));
        }
        if (!fingerprint || describe) {
            return deliver(finished(asRows(inputs)));
        }
        return printFingerprint(steps.changesResult() ? List.of(steps.applyToResult(asRows(inputs))) : inputs);
    }

    @Override
    long drain(TickSource rows) {
        return Drain.replay(rows);
    }

    private void checkFollowing(List<TableRef> tables) {
        if (fingerprint || into != null || output.file != null || output.streamsArrow()) {
            throw new UsageException(
                    "--follow prints rows without end, so leave out --fingerprint, --into, --out and --output arrow");
        } else if (tables.stream().anyMatch(table -> version.given(table) > 0)) {
            throw new UsageException("--follow reads each table's newest version, so choose no other");
        }
    }

    /** The limit counts the rows that this run prints, so it is no step of the source. */
    private long printLive(TickSource result) {
        reference.requireNamesUsed();
        TickSource rows = columns == null ? result : result.select(stripped(columns));
        return new LivePrinter(follow, output, console()).print(rows, limit == null ? Long.MAX_VALUE : limit);
    }

    private TickSource asRows(List<TickSource> sources) {
        if (sources.size() > 1) {
            return merged(sources).asRows();
        }
        return sources.get(0) instanceof Scan scan ? scan.inTimeOrder() : sources.get(0);
    }

    /** One source alone shows no other its future, so it may always look ahead. */
    private Replay merged(List<TickSource> sources) {
        Replay replay = Replay.of(
                allowLookAhead || sources.size() == 1
                        ? sources.stream().map(TickSource::allowLookAhead).toList()
                        : sources);
        return bySequence && sources.size() > 1 ? replay.bySequence() : replay;
    }

    /** Columns and limit are applied to each table, so that the digest is the one that a program gets. */
    private long printFingerprint(List<TickSource> sources) {
        List<TickSource> selected = columns == null ? sources : selecting(stripped(columns), sources);
        Replay.Fingerprint print =
                merged(limit == null ? selected : limited(limit, selected)).fingerprint();
        console().print(print.digest());
        return print.ticks();
    }

    /** Each source with those of the columns that it has. A name that none has is left in, to be refused. */
    private static List<TickSource> selecting(List<String> names, List<TickSource> sources) {
        List<TickSource> selected = new ArrayList<>();
        for (TickSource source : sources) {
            List<String> own = names.stream()
                    .filter(name -> has(source, name) || sources.stream().noneMatch(other -> has(other, name)))
                    .toList();
            if (own.isEmpty()) {
                throw new UsageException("With --fingerprint, --columns must name a column of each table, such as ts");
            }
            selected.add(source.select(own));
        }
        return selected;
    }

    private static boolean has(TickSource source, String column) {
        return source.schema().find(column).isPresent();
    }

    /** Each source cut to its share of the merge's first rows. */
    private List<TickSource> limited(long rows, List<TickSource> sources) {
        long[] shares = new long[sources.size()];
        try (TickCursor ticks = merged(sources).open()) {
            for (long row = 0; row < rows && ticks.next(); row++) {
                shares[ticks.source()]++;
            }
        }
        return IntStream.range(0, shares.length)
                .mapToObj(i -> sources.get(i).limit(shares[i]))
                .toList();
    }
}
