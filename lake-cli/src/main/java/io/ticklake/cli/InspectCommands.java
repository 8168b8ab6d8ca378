package io.ticklake.cli;

import io.ticklake.Diff;
import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.Verification;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.export.internal.AlignedRecords;
import io.ticklake.internal.Durations;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that show what a table is, and change nothing. */
final class InspectCommands {
    private InspectCommands() {}

    /** Prints something about a table. */
    abstract static class Inspect extends TableCommand {
        @Mixin
        Output output = new Output();
    }

    @Command(name = "describe", description = "Show a table's columns, layout and size.")
    static final class DescribeCommand extends Inspect {
        @Mixin
        VersionOptions version = new VersionOptions();

        @Option(names = "--storage", description = "Show each column's bytes, encodings and codecs instead.")
        boolean storage;

        @Override
        long run(Lake lake) {
            Snapshot snapshot = version.of(lake, ref);
            TableSpec spec = snapshot.spec();
            long rows = snapshot.scan().count();
            if (storage) {
                writeStorage(snapshot, rows);
                return rows;
            }
            TickKey key = spec.key();
            Facts facts = new Facts()
                    .add("table", ref.location())
                    .add("version", snapshot.version())
                    .add("rows", rows)
                    .add("files", snapshot.files().size())
                    .add(
                            "bytes",
                            snapshot.files().stream()
                                    .mapToLong(Snapshot.DataFile::bytes)
                                    .sum())
                    .add("timeColumn", spec.timeColumn())
                    .add("symbolColumn", spec.symbolColumn())
                    .add("sequenceColumn", spec.sequenceColumn())
                    .add("session", spec.session().toString())
                    .add("partition", spec.partitioning().toString())
                    .add("layout", spec.fileOptions().layout().toString())
                    .add("sliceRows", spec.fileOptions().sliceRows())
                    .add("keyColumns", key == null ? null : String.join(",", key.columns()))
                    .add("onDuplicate", key == null ? null : key.onDuplicate().toString())
                    .add("retention", Durations.spell(snapshot.retention()))
                    .add("bars", spec.holdsBars())
                    .add("priceColumn", spec.priceColumn())
                    .add("sizeColumn", spec.sizeColumn())
                    .add("tradeFlagColumn", spec.tradeFlagColumn())
                    .add(
                            "seriesColumns",
                            spec.seriesColumns().isEmpty() ? null : String.join(",", spec.seriesColumns()))
                    .add("looksAhead", spec.looksAhead())
                    .add("tuning", spec.fileOptions().tuning().toString());
            Optional<String> mapping = BulkAccess.loads(snapshot).importMapping();
            if (output.isForPeople()) {
                facts.write(output, console());
                console().print("");
                List<List<Object>> columns = spec.schema().columns().stream()
                        .map(column ->
                                List.<Object>of(column.name(), column.type().toString(), column.nullable()))
                        .toList();
                output.write(List.of("column", "type", "nullable"), columns, console());
                mapping.ifPresent(this::printMapping);
            } else {
                facts.add("columns", spec.schema().toString())
                        .add("importMapping", mapping.orElse(null))
                        .write(output, console());
            }
            return rows;
        }

        private void printMapping(String mapping) {
            console().print("");
            console().print("import mapping");
            mapping.lines().forEach(line -> console().print("  " + AlignedRecords.printable(line)));
        }

        private void writeStorage(Snapshot snapshot, long rows) {
            List<List<Object>> columns = snapshot.storage().stream()
                    .map(column -> List.<Object>of(
                            column.column(),
                            column.storedBytes(),
                            BigDecimal.valueOf(column.storedBytes())
                                    .divide(BigDecimal.valueOf(Math.max(1, rows)), 3, RoundingMode.HALF_EVEN),
                            column.encodedBytes(),
                            String.join(" ", column.encodings()),
                            String.join(" ", column.codecs())))
                    .toList();
            output.write(
                    List.of("column", "bytes", "bytesPerRow", "uncompressedBytes", "encodings", "codecs"),
                    columns,
                    console());
        }
    }

    @Command(name = "history", description = "List a table's commits, oldest first.")
    static final class HistoryCommand extends Inspect {
        @Option(
                names = "--last",
                paramLabel = "N",
                description = "Only the last N, which is quick however long the log is.")
        int count = Integer.MAX_VALUE;

        @Override
        long run(Lake lake) {
            if (count < 0) {
                throw new UsageException("--last takes a number of commits, not " + count);
            }
            Table table = lake.table(ref.name());
            Snapshot newest = ref.pin() == null ? table.snapshot() : VersionOptions.named(table, ref.pin());
            List<List<@Nullable Object>> rows = newest.history(count).stream()
                    .map(commit -> Arrays.<@Nullable Object>asList(
                            commit.version(),
                            commit.time(),
                            commit.operation(),
                            commit.rowsAdded(),
                            commit.rowsRemoved(),
                            commit.filesAdded(),
                            commit.filesRemoved(),
                            commit.message(),
                            commit.rowsSkipped(),
                            MetadataOption.cell(commit.metadata())))
                    .toList();
            return output.write(
                    List.of(
                            "version",
                            "time",
                            "operation",
                            "rowsAdded",
                            "rowsRemoved",
                            "filesAdded",
                            "filesRemoved",
                            "message",
                            "rowsSkipped",
                            "metadata"),
                    rows,
                    console());
        }
    }

    @Command(name = "files", description = "List the Parquet files of a version, for other tools to read.")
    static final class FilesCommand extends Inspect {
        @Mixin
        VersionOptions version = new VersionOptions();

        @Override
        long run(Lake lake) {
            List<Snapshot.DataFile> files = version.of(lake, ref).files();
            if (files.stream().anyMatch(file -> file.deletedRows() > 0)) {
                throw new UnsupportedFeatureException(
                        "This version has deletion vectors, so a tool that reads its files would see"
                                + " deleted rows; list a version after 'ticklake compact', or export this one with 'ticklake scan --out'");
            }
            List<List<Object>> rows = files.stream()
                    .map(file -> List.<Object>of(file.location(), file.rows(), file.bytes()))
                    .toList();
            return output.write(List.of("path", "rows", "bytes"), rows, console());
        }
    }

    @Command(name = "tags", description = "List a table's tags and the versions that they pin.")
    static final class TagsCommand extends Inspect {
        @Override
        long run(Lake lake) {
            Table table = table(lake);
            List<List<@Nullable Object>> rows = table.tags().entrySet().stream()
                    .map(tag -> Arrays.<@Nullable Object>asList(
                            tag.getKey(), tag.getValue(), MetadataOption.cell(table.tagMetadata(tag.getKey()))))
                    .toList();
            return output.write(List.of("tag", "version", "metadata"), rows, console());
        }
    }

    @Command(name = "diff", description = "Show the files, rows and dates in which two versions differ.")
    static final class DiffCommand extends Inspect {
        @Parameters(index = "1", paramLabel = "V1", description = "A version or a tag.")
        String from = "";

        @Parameters(index = "2", paramLabel = "V2", description = "Another.")
        String to = "";

        @Override
        long run(Lake lake) {
            Table table = table(lake);
            Diff diff = table.diff(
                    VersionOptions.named(table, from).version(),
                    VersionOptions.named(table, to).version());
            new Facts()
                    .add("fromVersion", diff.fromVersion())
                    .add("toVersion", diff.toVersion())
                    .add("rowsAdded", diff.rowsAdded())
                    .add("rowsRemoved", diff.rowsRemoved())
                    .add("filesAdded", diff.filesAdded().size())
                    .add("filesRemoved", diff.filesRemoved().size())
                    .add("columnsAdded", listed(diff.columnsAdded().stream()))
                    .add("columnsRemoved", listed(diff.columnsRemoved().stream()))
                    .add("dates", listed(diff.dates().stream().map(Diff.DateChange::date)))
                    .add("rowsReordered", diff.rowsReordered())
                    .write(output, console());
            return diff.rowsAdded() + diff.rowsRemoved();
        }

        private static @Nullable String listed(Stream<?> items) {
            String text = items.map(String::valueOf).collect(Collectors.joining(", "));
            return text.isEmpty() ? null : text;
        }
    }

    @Command(name = "verify", description = "Check a table's log, file sizes and page checksums.")
    static final class VerifyCommand extends TableCommand {
        @Override
        long run(Lake lake) {
            Verification result = table(lake).verify();
            if (!result.isSound()) {
                result.problems().forEach(console()::print);
                throw new CorruptDataException(
                        ref.location() + " has " + Words.count(result.problems().size(), "problem"));
            }
            console()
                    .print(ref.location() + " is sound: the log up to version " + result.version() + ", and "
                            + Words.count(result.files(), "file") + " of " + Words.bytes(result.bytes()));
            return 0;
        }
    }
}
