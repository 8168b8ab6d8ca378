package io.ticklake.cli;

import io.ticklake.Explanation;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Show what a scan would read, skip and cost, without reading a data page.")
final class ExplainCommand extends QueryCommand {
    @Option(names = "--replay", description = "Explain a replay in place of a scan.")
    boolean replay;

    @Override
    boolean printsTicks() {
        return false;
    }

    @Override
    long query() {
        if (into != null) {
            throw new UsageException("This command reads no ticks, so it takes no --into");
        }
        TickSource input = input();
        TickSource rows = finished(replay && input instanceof Scan scan ? scan.inTimeOrder() : input);
        if (describe) {
            return deliver(rows);
        }
        if (!(rows instanceof Scan scan)) {
            throw new UsageException(
                    "This command costs a plain scan, so it takes no --adjust, --universe, --with, --by or --compute, and no"
                            + " filter after one with prev or fill. Add --describe to see what such a query asks of its table");
        }
        Explanation plan = scan.explain();
        Facts facts = new Facts();
        add(facts, "files", plan.files());
        add(facts, "rowGroups", plan.rowGroups());
        add(facts, "pages", plan.pages());
        facts.add("candidateRows", plan.candidateRows())
                .add("gets", plan.usage().gets())
                .add("bytesRead", plan.usage().bytesRead())
                .add("dataBytesRead", plan.usage().dataBytesRead())
                .add("usd", Words.usd(plan.usage()))
                .add("estimate", !plan.exact());
        if (replayCache != null) {
            facts.add("replayCacheHits", plan.usage().replayCacheHits())
                    .add("replayCacheMisses", plan.usage().replayCacheMisses());
        }
        facts.write(output, console());
        return 0;
    }

    private static void add(Facts facts, String name, Explanation.Stage stage) {
        facts.add(name + "Kept", stage.kept()).add(name + "Skipped", stage.skipped());
    }
}
