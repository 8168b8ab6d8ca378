package io.ticklake.cli;

import io.ticklake.AsOf;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "last", description = "Print each series' last tick that matches.")
final class LastCommand extends QueryCommand {
    @Option(
            names = "--before",
            paramLabel = "TIME",
            description = "The last before this time, or before this date's session.")
    Converters.@Nullable Time before;

    @Option(names = "--fill", description = "Give each column its own last value that is not null.")
    boolean fill;

    @Option(names = "--within", paramLabel = "DURATION", description = "Leave out what is older than this at --before.")
    @Nullable
    Duration within;

    @Override
    long query() {
        if (within != null && before == null) {
            throw new UsageException("--within counts back from a time; give that with --before");
        }
        TickSource rows = input();
        // A bar that ends at the time holds only ticks from before it.
        AsOf rule = BulkAccess.assumedFacts(rows).bars() ? AsOf.inclusive() : AsOf.strictlyBefore();
        rule = within == null ? rule : rule.within(within);
        rule = fill ? rule.fill() : rule;
        return deliver(finished(rows.lastBefore(before == null ? Instant.MAX : before.instant(rows.session()), rule)));
    }
}
