package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportPreview;
import io.ticklake.importer.internal.detect.Detector;
import io.ticklake.importer.internal.detect.NewTable;
import io.ticklake.importer.internal.detect.PathFields;
import io.ticklake.importer.internal.detect.Sample;
import io.ticklake.importer.internal.detect.TableMemory;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.setting.Preset;
import io.ticklake.importer.internal.source.FileErrors;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the start of the inputs without writing: to find a table's columns and its mapping, and to show a first few rows. */
final class Sampling {
    /** About 2 MB of text. */
    private static final int PIECES = 8;

    /** How many more files are asked what the first leaves open. */
    private static final int LATER_FILES = 100;

    private final List<Input> files;
    private final LoadOptions options;

    /** Looks at a source's sample, and perhaps at its first pieces. */
    private interface Question<T> {
        T ask(Sample sample, Source source) throws IOException;
    }

    Sampling(List<Input> files, LoadOptions options) {
        this.files = files;
        this.options = options;
    }

    /**
     * The spec of a new table, from the first file that has rows. Those rows are also converted on trial, so a wrong
     * mapping fails before it has left a table with the wrong columns behind.
     *
     * @param session null to take it from the mapping or the file
     */
    TableSpec newSpec(TableSpec template, @Nullable Session session) {
        Question<NewTable> table = (sample, source) -> new NewTable(sample, firstPieces(source), template, session);
        TableSpec fromHeader = null;
        TickLakeException firstFailure = null;
        for (int i = 0; i < files.size(); i++) {
            try {
                NewTable found = ask(files.get(i), table);
                if (tryOut(files.get(i), found.spec())) {
                    return completed(found, i, template.session(found.spec().session()))
                            .spec();
                }
                fromHeader = fromHeader == null ? found.spec() : fromHeader;
            } catch (TickLakeException e) {
                if (!options.skipBrokenFiles()) {
                    throw e;
                }
                firstFailure = firstFailure == null ? e : firstFailure;
            }
        }
        if (fromHeader == null) {
            throw requireNonNull(firstFailure);
        }
        return fromHeader;
    }

    /** The spec with the columns that the files bring beyond it. A file counts only if its first rows then convert. */
    TableSpec widened(TableSpec spec) {
        TableSpec widest = spec;
        for (Input file : files) {
            TableSpec known = widest;
            widest = unlessBroken(
                            () -> {
                                List<Column> columns =
                                        new ArrayList<>(known.schema().columns());
                                columns.addAll(ask(
                                        file,
                                        (sample, source) ->
                                                Detector.missingColumns(sample, firstPieces(source), known)));
                                TableSpec wider = known.schema(new Schema(columns));
                                return wider.equals(known) || tryOut(file, wider) ? wider : known;
                            },
                            options.skipBrokenFiles())
                    .orElse(known);
        }
        return widest;
    }

    /** What a table would remember of the first file that has rows and fits it. Loading reports those that do not. */
    Optional<Preset> memoryFor(TableSpec spec) {
        record Finding(boolean hasRows, Optional<Preset> memory) {}
        Question<Finding> question = (sample, source) -> source.sample().size() > 0
                ? new Finding(true, TableMemory.of(sample, spec))
                : new Finding(false, Optional.empty());
        for (Input file : files) {
            try {
                Finding found = ask(file, question);
                if (found.hasRows()) {
                    return found.memory();
                }
            } catch (TickLakeException e) {
                if (!options.skipBrokenFiles()) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    ImportPreview preview(TableSpec spec, List<String> inputNotes, int maxRows) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Set<String> notes = new LinkedHashSet<>(inputNotes);
        try (FilePieces file = new FilePieces(files.get(0), spec, options)) {
            for (Supplier<FilePieces.Parsed> work; rows.size() < maxRows && (work = file.next()) != null; ) {
                FilePieces.Piece piece = work.get().settle();
                Batch batch = piece.rows().batch();
                for (int row = 0; row < batch.size() && rows.size() < maxRows; row++) {
                    List<@Nullable Object> values = new ArrayList<>();
                    for (int column = 0; column < spec.schema().size(); column++) {
                        values.add(Values.get(batch.vector(column), row));
                    }
                    rows.add(values);
                }
                notes.addAll(piece.notes());
                piece.rows().badRows().stream()
                        .filter(row -> !row.mayBeTrailer())
                        .findFirst()
                        .ifPresent(row -> notes.add("A bad row: " + piece.label() + ": " + row));
            }
            return new ImportPreview(files.size(), spec, file.mapping().origins(spec), rows, List.copyOf(notes));
        }
    }

    private NewTable completed(NewTable table, int first, TableSpec template) {
        Question<NewTable> question =
                (sample, source) -> new NewTable(sample, List.of(source.sample()), template, template.session());
        for (int i = first + 1; i < Math.min(files.size(), first + 1 + LATER_FILES) && table.isOpen(); i++) {
            Input file = files.get(i);
            try {
                unlessBroken(() -> ask(file, question), true).ifPresent(table::learnFrom);
            } catch (InvalidInputException e) {
                throw FileErrors.named(files.get(first).label(), e);
            }
        }
        return table;
    }

    private <T> T ask(Input file, Question<T> question) {
        Sources sources = new Sources(file, options.settings());
        try (sources) {
            Source source = PathFields.addTo(requireNonNull(sources.next()), sources.fullName(), sources.settings());
            return question.ask(new Sample(source, sources.fullName(), sources.settings()), source);
        } catch (IOException | RuntimeException e) {
            throw sources.named(e);
        }
    }

    /** Whether the file has rows. A reject file takes bad rows, but if all are bad the mapping is at fault. */
    private boolean tryOut(Input input, TableSpec spec) {
        boolean hasRows = false;
        List<Supplier<InvalidInputException>> refusals = new ArrayList<>();
        BadRows badRows =
                new BadRows((label, row) -> refusals.add(() -> BadRows.refusal(label, row)), new ArrayList<>());
        try (FilePieces file = new FilePieces(input, spec, options)) {
            Supplier<FilePieces.Parsed> work;
            for (int i = 0;
                    i <= PIECES && (refusals.isEmpty() || options.rejectFile() != null) && (work = file.next()) != null;
                    i++) {
                FilePieces.Piece piece = work.get().settle();
                badRows.weigh(piece);
                hasRows |= piece.rows().goodRows() > 0;
            }
        }
        if (!refusals.isEmpty() && (options.rejectFile() == null || !hasRows)) {
            throw refusals.get(0).get();
        }
        return hasRows;
    }

    private static List<RawRows> firstPieces(Source source) throws IOException {
        List<RawRows> pieces = new ArrayList<>();
        for (Supplier<RawRows> piece; pieces.size() < PIECES && (piece = source.next()) != null; ) {
            pieces.add(piece.get());
        }
        return pieces;
    }

    private static <T> Optional<T> unlessBroken(Supplier<T> work, boolean skipBroken) {
        try {
            return Optional.of(work.get());
        } catch (TickLakeException e) {
            if (!skipBroken) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
