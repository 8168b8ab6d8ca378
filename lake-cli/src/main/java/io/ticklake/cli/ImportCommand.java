package io.ticklake.cli;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickKey;
import io.ticklake.error.TickLakeException;
import io.ticklake.export.internal.AlignedRecords;
import io.ticklake.export.internal.OutputPath;
import io.ticklake.export.internal.ScanBatches;
import io.ticklake.importer.ImportPreview;
import io.ticklake.importer.ImportResult;
import io.ticklake.importer.ImportResult.Reason;
import io.ticklake.importer.Importer;
import io.ticklake.importer.internal.find.Inputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Load CSV, JSON Lines, Parquet, Arrow, HDF5 or Delta tables into a table, each exactly once.")
final class ImportCommand extends WriteCommand {
    private static final int PREVIEW_ROWS = 10;
    private static final int MAX_REPEATS_NAMED = 3;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "Files, folders, globs and tables, here or in a bucket, in order of arrival; - is standard input.")
    List<String> inputs = new ArrayList<>();

    @Mixin
    MappingOptions mapping = new MappingOptions();

    @Mixin
    NewTableOptions newTable = new NewTableOptions();

    @Mixin
    KeyOptions key = new KeyOptions();

    @Mixin
    MetadataOption metadata = new MetadataOption();

    @Option(names = "--remember", description = "Make these options the mapping that the table remembers.")
    boolean remember;

    @Option(names = "--add-columns", description = "Add the columns that the table lacks.")
    boolean addColumns;

    @Option(names = "--again", description = "Also load the files that the table already has.")
    boolean again;

    @Option(
            names = "--replace",
            paramLabel = "EXPR",
            description = "Put the files' rows in place of those that match, in one commit.")
    @Nullable
    Filter replace;

    @Option(names = "--force", description = "Let --replace leave most of the symbols that it removes without rows.")
    boolean force;

    @Option(names = "--rejects", paramLabel = "FILE", description = "Set bad rows aside in this CSV file, and go on.")
    @Nullable
    Path rejects;

    @Option(names = "--skip-broken", description = "Go on after a file that cannot be loaded.")
    boolean skipBroken;

    @Option(
            names = "--commit-every",
            paramLabel = "SIZE",
            description = "Commit after this much input; 512m by default.")
    Converters.@Nullable Bytes commitEvery;

    @Option(names = "--dry-run", description = "Show the mapping and the first rows, and write nothing.")
    boolean dryRun;

    /** What a load that failed had done by then. */
    private ImportResult beforeFailure = new ImportResult(0, 0, 0, List.of(), List.of(), List.of(), null, null);

    @Override
    long run(Lake lake) {
        long start = System.nanoTime();
        Importer importer = importer(lake);
        Optional<Table> existing = lake.findTable(ref.name()).map(newTable::requireFits);
        if (key.given()) {
            TickKey wanted = key.over(
                    existing.map(table -> table.snapshot().spec().key()).orElse(null));
            importer = importer.key(wanted.columns(), wanted.onDuplicate());
        }
        if (dryRun) {
            return show(importer.preview(inputs, PREVIEW_ROWS));
        }
        ImportResult result;
        try (ProgressBar bar = new ProgressBar(console(), System::nanoTime)) {
            result = importer.onProgress(progress -> bar.show(progress.rows(), progress.fraction()))
                    .onFailure(done -> beforeFailure = done)
                    .load(inputs);
        } catch (TickLakeException e) {
            if (!beforeFailure.commits().isEmpty()) {
                summarise(beforeFailure, start);
            }
            report(resultOf(beforeFailure).with("problem", e.getMessage()));
            throw e;
        }
        if (existing.isEmpty() && newTable.session == null) {
            tellSession(table(lake).snapshot().spec());
        }
        summarise(result, start);
        Result record = resultOf(result);
        if (result.commits().isEmpty()) {
            record.with(
                    "version", existing.orElseGet(() -> table(lake)).snapshot().version());
        }
        report(record);
        return result.rows();
    }

    @Override
    void requireApartFromInputs(OutputPath out) {
        Inputs.requireApart(out, inputs);
        Stream.ofNullable(rejects).forEach(out::requireApartFrom);
        mapping.presetFile().ifPresent(out::requireApartFrom);
    }

    private Importer importer(Lake lake) {
        Importer importer = newTable.applyTo(Importer.into(lake, ref.unpinnedName()))
                .mapping(UsageException.checking(mapping::mapping))
                .metadata(metadata.values)
                .remember(remember)
                .addColumns(addColumns)
                .again(again)
                .force(force)
                .skipBrokenFiles(skipBroken);
        importer = replace == null ? importer : importer.replace(replace);
        importer = rejects == null ? importer : importer.rejectsTo(rejects);
        return commitEvery == null ? importer : importer.commitEvery(commitEvery.value());
    }

    private void tellSession(TableSpec spec) {
        if (!spec.session().equals(Session.UTC)) {
            console()
                    .tell("The table's dates are those of " + spec.session()
                            + "; --session gives a new table another day");
        }
    }

    private long show(ImportPreview preview) {
        Schema schema = preview.spec().schema();
        List<List<String>> columns = schema.columns().stream()
                .map(column -> List.of(
                        column.name(),
                        column.type().toString(),
                        preview.origins().getOrDefault(column.name(), "")))
                .toList();
        output.write(
                List.of("column", "type", "from"),
                columns,
                new AlignedRecords(output.isForPeople() ? console().out : console().err));
        if (output.isForPeople()) {
            console().print("");
        }
        preview.rows()
                .forEach(row -> IntStream.range(0, row.size())
                        .forEach(i -> row.set(
                                i,
                                ScanBatches.withAllDigits(
                                        row.get(i), schema.column(i).type(), output.zone()))));
        output.write(schema.names(), preview.rows(), console());
        preview.notes().forEach(console()::tell);
        tellSession(preview.spec());
        console().tell("Dry run of " + Words.count(preview.files(), "file") + ": nothing was written");
        return 0;
    }

    private Result resultOf(ImportResult result) {
        return Result.of(ref.name(), result.commits())
                .with("rowsRejected", result.rejectedRows())
                .with("filesSkipped", result.skipped().size())
                .with("filesBroken", result.skipped(Reason.BROKEN).size())
                .with("filesLoaded", result.filesLoaded())
                .with("firstTime", result.firstTime())
                .with("lastTime", result.lastTime());
    }

    private void summarise(ImportResult result, long start) {
        result.notes().forEach(console()::tell);
        List<ImportResult.Skipped> repeats = result.skipped(Reason.ALREADY_LOADED);
        Stream.of(repeats.subList(0, Math.min(MAX_REPEATS_NAMED, repeats.size())), result.skipped(Reason.BROKEN))
                .flatMap(List::stream)
                .forEach(file -> console().tell(file.message()));
        if (result.firstTime() != null) {
            console().tell("The times run from " + result.firstTime() + " to " + result.lastTime());
        }
        List<Commit> commits = result.commits();
        StringBuilder line = new StringBuilder("Imported " + Words.count(result.rows(), "row") + " from "
                + Words.count(result.filesLoaded(), "file") + " into " + ref.location()
                + (commits.isEmpty()
                        ? ""
                        : ", version " + commits.get(commits.size() - 1).version() + ",")
                + " in " + Words.timeSince(start));
        mention(line, result.duplicateRows(), "duplicate", "skipped");
        mention(line, result.removedRows(), "row", replace == null ? "replaced" : "removed");
        mention(line, repeats.size(), "file", "already loaded");
        mention(line, result.skipped(Reason.BROKEN).size(), "broken file", "skipped");
        mention(line, result.rejectedRows(), "bad row", "rejected to " + rejects);
        console().tell(line.toString());
    }

    private static void mention(StringBuilder line, long count, String noun, String fate) {
        if (count > 0) {
            line.append("; ").append(Words.count(count, noun)).append(' ').append(fate);
        }
    }
}
