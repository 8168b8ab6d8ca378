package io.ticklake.cli;

import io.ticklake.importer.Workload;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which synthetic ticks to make. */
final class WorkloadOptions {
    @Option(
            names = "--workload",
            paramLabel = "W",
            description = "month (the default, 2 M ticks), quarter (21 M), heavy-day (50 M) or tenfold (208 M).")
    Workload shape = Workload.month();

    @Option(names = "--quotes", description = "Make the quotes that go with the trades: five to each.")
    boolean quotes;

    @Option(names = "--sessions", paramLabel = "N", description = "Another number of sessions.")
    @Nullable
    Integer sessions;

    @Option(names = "--seed", paramLabel = "N", description = "Other ticks of the same kind.")
    @Nullable
    Long seed;

    Workload workload() {
        Workload workload = UsageException.checking(() -> sessions == null ? shape : shape.sessions(sessions));
        workload = seed == null ? workload : workload.seed(seed);
        return quotes ? workload.quotes() : workload;
    }
}
