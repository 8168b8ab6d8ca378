package io.ticklake.cli;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Tail;
import io.ticklake.TickSource;
import io.ticklake.internal.filter.FilterTree;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tail",
        description = "Print the ticks of each new commit with its version, and say when history is corrected.")
final class TailCommand extends TableCommand {
    @Option(names = "--version", paramLabel = "N", description = "Start with this version; by default with the next.")
    @Nullable
    Long version;

    @Option(
            names = "--idle",
            paramLabel = "DURATION",
            description = "Stop when nothing has come for this long; by default never.")
    Duration idle = ChronoUnit.MILLENNIA.getDuration();

    @Option(names = "--symbols", split = ",", paramLabel = "SYMBOL", description = "Only these symbols.")
    @Nullable
    List<String> symbols;

    @Option(names = "--where", paramLabel = "EXPR", description = "Only rows that pass.")
    List<Filter> filters = new ArrayList<>();

    @Option(names = "--columns", split = ",", paramLabel = "COL", description = "Only these columns, in this order.")
    @Nullable
    List<String> columns;

    @Mixin
    Output output = new Output();

    @Override
    long run(Lake lake) {
        if (output.file != null) {
            throw new UsageException(
                    "A tail has no end at which to finish a file; redirect its output in place of --out");
        }
        if (filters.stream().anyMatch(filter -> FilterTree.expressionOf(filter).looksBack())) {
            throw new UsageException("A tail filters each commit on its own, so --where cannot use prev or fill");
        }
        Table table = table(lake);
        Snapshot latest = table.snapshot();
        // A misspelt column is refused now, and not when the first tick comes.
        narrowed(latest.scan(), latest.version());
        Tail tail = table.tail(version == null ? latest.version() + 1 : version);
        Schema shown = null;
        long rows = 0;
        for (Optional<Tail.Update> next = await(tail); next.isPresent(); next = await(tail)) {
            Tail.Update update = next.get();
            if (update.corrected()) {
                console()
                        .tell("Version " + update.commit().version() + " corrected history ("
                                + update.commit().operation() + "): earlier ticks have changed");
            }
            TickSource ticks = narrowed(update.newTicks(), update.commit().version());
            rows += output.discards()
                    ? Drain.replay(ticks)
                    : output.write(ticks, !ticks.schema().equals(shown), console());
            shown = ticks.schema();
        }
        return rows;
    }

    private TickSource narrowed(Scan all, long committed) {
        Scan scan = all.where(filters.stream().reduce(Filter.all(), Filter::and));
        scan = symbols == null ? scan : scan.symbols(QueryCommand.stripped(symbols));
        String name = "version";
        while (scan.schema().find(name).isPresent()) {
            name = "commit_" + name;
        }
        TickSource rows = scan.inTimeOrder().with(name, "cast(" + committed + " as bigint)");
        return columns == null ? rows : rows.select(QueryCommand.stripped(columns));
    }

    private Optional<Tail.Update> await(Tail tail) {
        try {
            return tail.poll(idle);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
