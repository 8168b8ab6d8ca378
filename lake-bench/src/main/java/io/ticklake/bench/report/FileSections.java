package io.ticklake.bench.report;

import io.ticklake.bench.storage.CommitSuite;
import io.ticklake.bench.storage.LatencySuite;
import io.ticklake.bench.storage.OpenSuite;
import io.ticklake.bench.storage.Query;
import io.ticklake.bench.storage.SmallFilesSuite;
import io.ticklake.bench.storage.SmallFilesSuite.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The sections on what many files and many commits cost, on local disk and in a distant bucket. */
final class FileSections {
    private static final List<Integer> LOG_LENGTHS = List.of(10, 100, 1000, 10_000);
    private static final int LATENCY_MILLIS = 30;
    private static final int MIN_OVERLAP = 5;
    private static final int MAX_OPENING_REQUESTS = 15;

    private FileSections() {}

    static void smallFiles(Bench bench, Block block) throws IOException {
        block.table("Table", "Files", "Local disk, ms", "At 30 ms a request, ms", "Requests", "$ for a million reads");
        for (Shape shape : Shape.values()) {
            Trial trial = Trial.of(SmallFilesSuite.class).with("shape", shape).with("query", Query.EVERYTHING);
            Timing local = local(bench, trial);
            Timing distant = distant(bench, trial);
            block.row(
                    shape,
                    local.count("files"),
                    local.millis(),
                    distant.millis(),
                    distant.count("requests"),
                    distant.count("usd") * 1e6);
        }
    }

    static void log(Bench bench, Block block) throws IOException {
        block.table(
                "Writers",
                "Local: commits a second",
                "requests per commit",
                "At 30 ms: commits a second",
                "requests per commit");
        for (int writers : bench.cases(List.of(8, 2, 1)).stream().sorted().toList()) {
            Trial trial = Trial.of(CommitSuite.class).with("writers", writers);
            List<Object> cells = new ArrayList<>(List.of(writers));
            for (Timing run : List.of(
                    local(bench, trial.with("commits", bench.quick() ? 8 : 96)),
                    distant(bench, trial.with("commits", bench.quick() ? 8 : 24)))) {
                cells.add(Figure.exact(1000 * run.count("commits")).over(run.millis()));
                cells.add(run.count("requests") / run.count("commits"));
            }
            block.row(cells.toArray());
        }
        block.table(
                "Commits in the log",
                "Opening, local ms",
                "At 30 ms",
                "kB",
                "Requests",
                "At most " + MAX_OPENING_REQUESTS);
        for (int commits : bench.cases(LOG_LENGTHS)) {
            Trial trial = Trial.of(OpenSuite.class).with("commits", commits);
            Figure local = local(bench, trial).millis();
            Timing distant = distant(bench, trial);
            double requests = distant.count("requests");
            block.row(
                    commits,
                    local,
                    distant.millis(),
                    distant.count("bytes") / 1000,
                    requests,
                    Block.verdict(requests <= MAX_OPENING_REQUESTS));
        }
        Figure parallel = bench.time(Trial.of(LatencySuite.class).with("serial", false), Pace.COLD)
                .millis();
        Figure serial = bench.time(Trial.of(LatencySuite.class).with("serial", true), Pace.SLOW)
                .millis();
        Ratios.speedUps(block, "One request at a time", "Side by side")
                .add("The month at 30 ms", serial, parallel, MIN_OVERLAP);
    }

    private static Timing local(Bench bench, Trial trial) throws IOException {
        return bench.time(trial.with("latencyMillis", 0), Pace.GRID);
    }

    private static Timing distant(Bench bench, Trial trial) throws IOException {
        return bench.time(trial.with("latencyMillis", LATENCY_MILLIS), Pace.WAITING);
    }
}
