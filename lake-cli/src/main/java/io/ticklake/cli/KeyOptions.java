package io.ticklake.cli;

import static java.util.Objects.requireNonNull;

import io.ticklake.OnDuplicate;
import io.ticklake.TickKey;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What identifies a tick, and what happens to one that comes again. */
final class KeyOptions {
    @Option(
            names = "--key-columns",
            split = ",",
            paramLabel = "A,B",
            description =
                    "The columns that identify a tick beside its time and symbol; 'ts,symbol' for those two alone.")
    @Nullable
    List<String> columns;

    @Option(
            names = "--on-duplicate",
            paramLabel = "RULE",
            description = "skip (the default) keeps the first tick with a key, and replace the last.")
    @Nullable
    OnDuplicate rule;

    boolean given() {
        return columns != null || rule != null;
    }

    /** The key that the options ask for. What they leave out comes from the table's own, if it has one. */
    TickKey over(@Nullable TickKey own) {
        if (columns == null && own == null) {
            throw new UsageException("The table has no key, so say with --key-columns which columns identify a tick");
        }
        return new TickKey(
                columns != null
                        ? columns.stream().map(String::strip).toList()
                        : requireNonNull(own).columns(),
                rule != null ? rule : own != null ? own.onDuplicate() : OnDuplicate.SKIP);
    }
}
