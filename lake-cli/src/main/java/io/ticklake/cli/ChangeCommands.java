package io.ticklake.cli;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TickKey;
import io.ticklake.Transaction;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that tag and correct a table. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ChangeCommands {
    private ChangeCommands() {}

    @Command(name = "tag", description = "Name a version, so that no vacuum expires it.")
    static final class TagCommand extends WriteCommand {
        @Parameters(index = "1", paramLabel = "NAME", description = "The tag.")
        String name;

        @Option(names = "--all-tables", description = "Tag the latest version of every table in TABLE's lake.")
        boolean allTables;

        @Mixin
        VersionOptions version = new VersionOptions();

        @Mixin
        MetadataOption metadata = new MetadataOption();

        @Override
        long run(Lake lake) {
            if (allTables && version.given(ref) > 0) {
                throw new UsageException("--all-tables tags the latest versions, so choose no other");
            }
            Snapshot snapshot = version.of(lake, ref);
            if (!allTables) {
                snapshot.tag(name, metadata.values);
            }
            List<Result> results = new ArrayList<>();
            (allTables ? lake.tag(name, metadata.values) : Map.of(ref.name(), snapshot.version()))
                    .forEach((table, pinned) -> {
                        console().tell("Tagged version " + pinned + " of " + table + " as " + name);
                        results.add(Result.at(table, pinned).with("tag", name));
                    });
            report(results);
            return 0;
        }
    }

    @Command(name = "untag", description = "Remove a tag, which lets vacuum expire its version.")
    static final class UntagCommand extends WriteCommand {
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
            report(tables.stream()
                    .map(each -> Result.atLatest(lake.table(each)).with("tag", name))
                    .toList());
            return 0;
        }
    }

    @Command(name = "restore", description = "Make a new version with the rows of an older one.")
    static final class RestoreCommand extends WriteCommand {
        @Mixin
        VersionOptions version = new VersionOptions();

        @Override
        long run(Lake lake) {
            if (version.given(ref) == 0) {
                throw new UsageException("Say what to restore with --version N, --tag NAME or --at TIME");
            }
            long restored = version.of(lake, ref).version();
            Table table = lake.table(ref.name());
            TickKey key = table.snapshot().spec().key();
            Commit commit = table.restore(restored);
            console().tell("Restored version " + restored + " as version " + commit.version());
            TickKey restoredKey = table.snapshot().spec().key();
            if (!Objects.equals(key, restoredKey)) {
                console().tell("The table now has that version's key: " + Objects.toString(restoredKey, "none"));
            }
            report(Result.of(ref.name(), commit).with("restoredVersion", restored));
            return commit.rowsAdded() + commit.rowsRemoved();
        }
    }

    @Command(name = "delete", description = "Remove the rows that match, as a new version.")
    static final class DeleteCommand extends WriteCommand {
        @Option(names = "--where", required = true, paramLabel = "EXPR", description = "The rows to remove.")
        Filter filter;

        @Option(names = "--dry-run", description = "Count the rows that would go, and change nothing.")
        boolean dryRun;

        @Mixin
        MetadataOption metadata = new MetadataOption();

        @Override
        long run(Lake lake) {
            if (dryRun) {
                Snapshot latest = table(lake).snapshot();
                Scan all = latest.scan();
                Condition.bindStateless(filter, Scope.of(latest.spec()), "A delete or replace");
                long rows = all.where(filter).count();
                console().tell("Would delete " + Words.count(rows, "row") + " of " + Words.number(all.count()));
                report(Result.at(ref.name(), latest.version())
                        .with("rowsRemoved", rows)
                        .with("filesAdded", null)
                        .with("filesRemoved", null)
                        .with("dryRun", true));
                return rows;
            }
            Commit commit;
            try (Transaction transaction = table(lake).begin()) {
                commit = transaction.delete(filter).metadata(metadata.values).commit();
            }
            console().tell("Deleted " + Words.count(commit.rowsRemoved(), "row") + " in version " + commit.version());
            report(Result.of(ref.name(), commit));
            return commit.rowsRemoved();
        }
    }

    @Command(name = "dedupe", description = "Remove the ticks that repeat a key, and make that the table's key.")
    static final class DedupeCommand extends WriteCommand {
        @Mixin
        KeyOptions key = new KeyOptions();

        @Override
        long run(Lake lake) {
            Table table = table(lake);
            TickKey wanted = key.over(table.snapshot().spec().key());
            Commit commit = table.dedupe(wanted.columns(), wanted.onDuplicate());
            console()
                    .tell("Removed " + Words.count(commit.rowsRemoved(), "duplicate") + " in version "
                            + commit.version() + "; the table's key is "
                            + table.snapshot().spec().key());
            report(Result.of(ref.name(), commit));
            return commit.rowsRemoved();
        }
    }

    @Command(name = "add-column", description = "Add a column, which is null in all existing rows.")
    static final class AddColumnCommand extends WriteCommand {
        @Parameters(index = "1", paramLabel = "NAME", description = "The column's name.")
        String name;

        @Parameters(index = "2", paramLabel = "TYPE", description = "Such as string, int64, double or decimal(18,2).")
        ColumnType type;

        @Override
        long run(Lake lake) {
            Commit commit = table(lake).addColumn(name, type);
            console().tell("Added " + name + " " + type + " in version " + commit.version());
            report(Result.of(ref.name(), commit).with("column", name));
            return 0;
        }
    }
}
