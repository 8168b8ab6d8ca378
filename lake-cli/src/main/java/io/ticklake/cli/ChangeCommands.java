package io.ticklake.cli;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Vacuum;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that correct and maintain a table. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ChangeCommands {
    private ChangeCommands() {}

    @Command(name = "tag", description = "Name a version, so that no vacuum expires it.")
    static final class TagCommand extends TableCommand {
        @Parameters(index = "1", paramLabel = "NAME", description = "The tag.")
        String name;

        @Option(names = "--all-tables", description = "Tag the latest version of every table in TABLE's lake.")
        boolean allTables;

        @Mixin
        VersionOptions version = new VersionOptions();

        @Override
        long run(Lake lake) {
            if (allTables && version.given(ref) > 0) {
                throw new UsageException("--all-tables tags the latest versions, so choose no other");
            }
            Snapshot snapshot = version.of(lake, ref);
            if (!allTables) {
                snapshot.tag(name);
            }
            (allTables ? lake.tag(name) : Map.of(ref.name(), snapshot.version()))
                    .forEach((table, pinned) ->
                            console().tell("Tagged version " + pinned + " of " + table + " as " + name));
            return 0;
        }
    }

    @Command(name = "untag", description = "Remove a tag, which lets vacuum expire its version.")
    static final class UntagCommand extends TableCommand {
        @Parameters(index = "1", paramLabel = "NAME", description = "The tag.")
        String name;

        @Option(names = "--all-tables", description = "Remove it from every table in TABLE's lake.")
        boolean allTables;

        @Override
        long run(Lake lake) {
            Table table = table(lake);
            if (!allTables) {
                table.untag(name);
            }
            List<String> tables = allTables ? lake.untag(name) : List.of(ref.name());
            console()
                    .tell("Removed the tag " + name + " from "
                            + (tables.isEmpty() ? "no table" : String.join(", ", tables)));
            return 0;
        }
    }

    @Command(name = "restore", description = "Make a new version with the rows of an older one.")
    static final class RestoreCommand extends TableCommand {
        @Mixin
        VersionOptions version = new VersionOptions();

        @Override
        long run(Lake lake) {
            if (version.given(ref) == 0) {
                throw new UsageException("Say what to restore with --version N, --tag NAME or --at TIME");
            }
            long restored = version.of(lake, ref).version();
            Commit commit = lake.table(ref.name()).restore(restored);
            console().tell("Restored version " + restored + " as version " + commit.version());
            return commit.rowsAdded() + commit.rowsRemoved();
        }
    }

    @Command(name = "delete", description = "Remove the rows that match, as a new version.")
    static final class DeleteCommand extends TableCommand {
        @Option(names = "--where", required = true, paramLabel = "EXPR", description = "The rows to remove.")
        Filter filter;

        @Override
        long run(Lake lake) {
            Commit commit = table(lake).delete(filter);
            console().tell("Deleted " + Words.count(commit.rowsRemoved(), "row") + " in version " + commit.version());
            return commit.rowsRemoved();
        }
    }

    @Command(name = "add-column", description = "Add a column, which is null in all existing rows.")
    static final class AddColumnCommand extends TableCommand {
        @Parameters(index = "1", paramLabel = "NAME", description = "The column's name.")
        String name;

        @Parameters(index = "2", paramLabel = "TYPE", description = "Such as string, int64, double or decimal(18,2).")
        ColumnType type;

        @Override
        long run(Lake lake) {
            console()
                    .tell("Added " + name + " " + type + " in version "
                            + table(lake).addColumn(name, type).version());
            return 0;
        }
    }

    @Command(name = "compact", description = "Merge small files. Replay order does not change.")
    static final class CompactCommand extends TableCommand {
        @Option(
                names = "--target-size",
                paramLabel = "SIZE",
                description = "The size to aim for; by default the table's own.")
        Converters.@Nullable Bytes targetSize;

        @Option(names = "--layout", paramLabel = "L", description = "Also rewrite files that are not in this layout.")
        @Nullable
        Layout layout;

        @Option(
                names = "--where",
                paramLabel = "EXPR",
                description = "Only files that may hold such rows: \"date = '2025-03-14'\".")
        Filter filter = Filter.all();

        @Override
        long run(Lake lake) {
            Compaction options = Compaction.DEFAULTS.where(filter);
            options = targetSize == null ? options : options.targetFileBytes(targetSize.value());
            Optional<Commit> done = table(lake).compact(layout == null ? options : options.layout(layout));
            console()
                    .tell(done.map(commit -> "Compacted " + Words.count(commit.filesRemoved(), "file") + " into "
                                    + Words.number(commit.filesAdded()) + " in version " + commit.version())
                            .orElse("Nothing to compact"));
            return 0;
        }
    }

    @Command(name = "vacuum", description = "Expire old versions, and delete and list the files that nothing needs.")
    static final class VacuumCommand extends TableCommand {
        @Option(
                names = "--retain",
                paramLabel = "DURATION",
                description = "Keep the versions of this last span, such as 30d; by default 7d.")
        @Nullable
        Duration retention;

        @Option(
                names = "--force",
                description = "Allow less than the table's retention, which can break a running query.")
        boolean force;

        @Option(names = "--dry-run", description = "List what would go, and change nothing.")
        boolean dryRun;

        @Mixin
        Output output = new Output();

        @Override
        long run(Lake lake) {
            Vacuum options = Vacuum.DEFAULTS.forced(force).dryRun(dryRun);
            Vacuum.Report report = table(lake).vacuum(retention == null ? options : options.retention(retention));
            List<List<String>> paths = Stream.concat(report.files().stream(), report.checkpoints().stream())
                    .map(List::of)
                    .toList();
            if (!paths.isEmpty() || !output.isForPeople()) {
                output.write(List.of("path"), paths, console());
            }
            console()
                    .tell((dryRun ? "Would delete " : "Deleted ")
                            + Words.count(report.files().size(), "data file") + " and "
                            + Words.count(report.checkpoints().size(), "checkpoint") + ", "
                            + Words.bytes(report.bytes())
                            + " in all; the oldest version without a tag " + (dryRun ? "would be " : "is ")
                            + report.oldestVersion());
            return 0;
        }
    }
}
