package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Vacuum;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.Durations;
import io.ticklake.store.internal.bucket.BucketLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that keep a lake in order. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class UpkeepCommands {
    private UpkeepCommands() {}

    @Command(name = "tables", description = "List a lake's tables, with their latest versions and sizes.")
    static final class TablesCommand extends LakeCommand {
        private static final List<String> COLUMNS =
                List.of("table", "version", "time", "rows", "files", "bytes", "problem");

        @Parameters(index = "0", paramLabel = "LAKE", description = "The lake's folder, or its s3:// or gs:// URI.")
        String location;

        @Mixin
        Output output = new Output();

        @Override
        String lakeLocation() {
            return location;
        }

        @Override
        long run(Lake lake) {
            List<List<@Nullable Object>> rows =
                    lake.tableNames().stream().map(name -> rowOf(lake, name)).toList();
            if (rows.isEmpty() && !BucketLocation.isBucket(location) && !Files.isDirectory(Path.of(lake.toString()))) {
                throw new NotFoundException("There is no folder at " + lake);
            } else if (rows.isEmpty()) {
                console().tell("There is no table in " + lake + ". A lake is the folder above its tables");
            }
            return output.write(COLUMNS, rows, console());
        }

        /** One table that cannot be read must not hide the others. */
        private static List<@Nullable Object> rowOf(Lake lake, String name) {
            try {
                Snapshot latest = lake.findTable(name)
                        .orElseThrow(() -> new NotFoundException("Its drop was cut short; drop it again"))
                        .snapshot();
                List<Snapshot.DataFile> files = latest.files();
                long rows = files.stream().mapToLong(Snapshot.DataFile::rows).sum();
                long bytes = files.stream().mapToLong(Snapshot.DataFile::bytes).sum();
                return Arrays.asList(name, latest.version(), latest.time(), rows, files.size(), bytes, null);
            } catch (CorruptDataException | NotFoundException | UnsupportedFeatureException e) {
                return Arrays.asList(name, null, null, null, null, null, e.getMessage());
            }
        }
    }

    @Command(name = "drop", description = "Delete a table for good, with all its versions and tags.")
    static final class DropCommand extends WriteCommand {
        @Option(names = "--force", description = "Confirm it; this cannot be undone.")
        boolean force;

        @Override
        long run(Lake lake) {
            if (!force) {
                throw new UsageException(
                        "This deletes every version of " + ref.location() + " for good; add --force to do that");
            }
            lake.dropTable(ref.unpinnedName());
            console().tell("Dropped " + ref.location());
            report(Result.at(ref.name(), null));
            return 0;
        }
    }

    @Command(name = "retention", description = "Show or set how long vacuum keeps a table's old versions.")
    static final class RetentionCommand extends WriteCommand {
        @Parameters(index = "1", arity = "0..1", paramLabel = "DURATION", description = "Such as 30d or 12h.")
        @Nullable
        Duration retention;

        @Override
        long run(Lake lake) {
            if (retention == null) {
                Snapshot latest = table(lake).snapshot();
                String shown = Durations.spell(latest.retention());
                if (output.isForPeople()) {
                    console().print(shown);
                }
                report(Result.at(ref.name(), latest.version()).with("retention", shown));
            } else {
                Commit commit = table(lake).setRetention(retention);
                console()
                        .tell("Set the retention to " + Durations.spell(retention) + " in version " + commit.version());
                report(Result.of(ref.name(), commit).with("retention", Durations.spell(retention)));
            }
            return 0;
        }
    }

    @Command(name = "compact", description = "Merge small files. Replay order does not change.")
    static final class CompactCommand extends WriteCommand {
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
            Table table = table(lake);
            Optional<Commit> done = table.compact(layout == null ? options : options.layout(layout));
            console()
                    .tell(done.map(commit -> "Compacted " + Words.count(commit.filesRemoved(), "file") + " into "
                                    + Words.number(commit.filesAdded()) + " in version " + commit.version())
                            .orElse("Nothing to compact"));
            report(done.map(commit -> Result.of(ref.name(), commit)).orElseGet(() -> Result.atLatest(table)));
            return 0;
        }
    }

    @Command(name = "vacuum", description = "Expire old versions, and delete and list the files that nothing needs.")
    static final class VacuumCommand extends WriteCommand {
        @Option(
                names = "--retain",
                paramLabel = "DURATION",
                description = "Keep the versions of this last span, such as 30d; by default the table's retention.")
        @Nullable
        Duration retention;

        @Option(
                names = "--force",
                description = "Allow less than the table's retention, which can break a running query.")
        boolean force;

        @Option(names = "--dry-run", description = "List what would go, and change nothing.")
        boolean dryRun;

        @Override
        long run(Lake lake) {
            Table table = table(lake);
            Vacuum options = Vacuum.DEFAULTS.forced(force).dryRun(dryRun);
            Vacuum.Report report = table.vacuum(retention == null ? options : options.retention(retention));
            List<String> paths = Stream.concat(report.files().stream(), report.checkpoints().stream())
                    .toList();
            if (output.form == Output.Form.JSONL && output.file == null) {
                reportWithEach(paths, table.snapshot().version(), report);
            } else if (!paths.isEmpty() || !output.isForPeople()) {
                output.write(List.of("path"), paths.stream().map(List::of).toList(), console());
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

        /** Scripts read a path from every line, so each line carries the result too, and none is added for it. */
        private void reportWithEach(List<String> paths, long version, Vacuum.Report report) {
            Supplier<Result> result = () -> Result.at(ref.name(), version)
                    .with("dryRun", dryRun)
                    .with("filesDeleted", report.files().size())
                    .with("checkpointsDeleted", report.checkpoints().size())
                    .with("bytesDeleted", report.bytes())
                    .with("oldestVersion", report.oldestVersion())
                    .with("path", null);
            report(
                    paths.isEmpty()
                            ? List.of(result.get())
                            : paths.stream()
                                    .map(path -> result.get().with("path", path))
                                    .toList());
        }
    }
}
