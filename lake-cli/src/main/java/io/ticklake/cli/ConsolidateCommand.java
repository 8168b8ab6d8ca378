package io.ticklake.cli;

import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "consolidate", description = "Print each symbol's best bid and ask over its venues, after every quote.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConsolidateCommand extends QueryCommand {
    @Option(
            names = "--across",
            paramLabel = "COL",
            description = "The column that tells the venues apart; venue by default.")
    String across = "venue";

    @Option(
            names = "--within",
            required = true,
            paramLabel = "DURATION",
            description = "How long a venue's bid or ask counts, such as 5s.")
    Duration within;

    @Override
    long query() {
        return deliver(finished(input().consolidate(across, within)));
    }
}
