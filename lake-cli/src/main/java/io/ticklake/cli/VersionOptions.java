package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which version of a table a command reads. */
final class VersionOptions {
    @Option(names = "--version", paramLabel = "N", description = "Take this version, as TABLE@N does.")
    @Nullable
    Long version;

    @Option(names = "--at", paramLabel = "TIME", description = "Take the version that was current at this time.")
    Converters.@Nullable Time at;

    @Option(names = "--tag", paramLabel = "NAME", description = "Take the version with this tag, as TABLE@NAME does.")
    @Nullable
    String tag;

    /** The version of this number or tag. */
    static Snapshot named(Table table, String name) {
        return isNumber(name) ? table.at(Long.parseLong(name)) : table.at(name);
    }

    /** How many of the ways to choose a version were used. */
    long given(TableRef ref) {
        return Stream.of(version, at, tag, ref.pin()).filter(Objects::nonNull).count();
    }

    /** The options with this version chosen, for a source that need not be one of our tables. */
    SourceOptions choose(SourceOptions options, TableRef ref) {
        requireAtMostOne(ref);
        if (ref.pin() != null) {
            return isNumber(ref.pin()) ? options.version(Long.parseLong(ref.pin())) : options.tag(ref.pin());
        } else if (version != null) {
            return options.version(version);
        }
        return at != null ? options.at(at.instant()) : tag != null ? options.tag(tag) : options;
    }

    Snapshot of(Lake lake, TableRef ref) {
        requireAtMostOne(ref);
        Table table = lake.table(ref.name());
        if (ref.pin() != null) {
            return named(table, ref.pin());
        } else if (version != null) {
            return table.at(version);
        }
        return at != null ? table.at(at.instant()) : tag != null ? table.at(tag) : table.snapshot();
    }

    private void requireAtMostOne(TableRef ref) {
        if (given(ref) > 1) {
            throw new UsageException(
                    "Choose the version in one way: TABLE@VERSION, TABLE@TAG, --version, --at or --tag");
        }
    }

    static boolean isNumber(String pin) {
        return pin.matches("\\d{1,18}");
    }
}
