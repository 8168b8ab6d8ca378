package io.ticklake.cli;

import io.ticklake.importer.Workload;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which synthetic ticks to make. */
final class WorkloadOptions {
    @Option(
            names = "--workload",
            paramLabel = "W",
            description =
                    "month (the default, 2 M ticks), quarter (21 M), heavy-day (50 M), tenfold (208 M) or orders (20 M).")
    Workload shape = Workload.month();

    @Option(names = "--quotes", description = "Make the quotes that go with the trades: five to each.")
    boolean quotes;

    @Option(names = "--sessions", paramLabel = "N", description = "Another number of sessions.")
    @Nullable
    Integer sessions;

    @Option(names = "--events", paramLabel = "N", description = "Another number of trades or order events a session.")
    @Nullable
    Integer events;

    @Option(names = "--seed", paramLabel = "N", description = "Other ticks of the same kind.")
    @Nullable
    Long seed;

    Workload workload() {
        return UsageException.checking(this::refined);
    }

    private Workload refined() {
        Workload workload = sessions == null ? shape : shape.sessions(sessions);
        workload = events == null ? workload : workload.eventsPerSession(events);
        workload = seed == null ? workload : workload.seed(seed);
        return quotes ? workload.quotes() : workload;
    }
}
