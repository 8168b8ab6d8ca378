package io.ticklake.importer.internal.load;

import static java.util.Objects.requireNonNull;

import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.importer.ImportPreview;
import io.ticklake.importer.internal.find.Input;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.importer.internal.map.Inference;
import io.ticklake.importer.internal.map.Reading;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the start of the first file without writing: to find a new table's columns, and to show a mapping. */
public final class Sampling {
    /** About 2 MB of text. */
    private static final int PIECES = 8;

    private Sampling() {}

    /**
     * The spec of a new table, from the first file that has rows. Those rows are also converted on trial, so a wrong
     * mapping fails before it has left a table with the wrong columns behind.
     */
    public static TableSpec specOf(List<Input> files, TableSpec template, LoadOptions options) {
        TableSpec fromHeader = null;
        TickLakeException firstFailure = null;
        for (Input file : files) {
            try {
                TableSpec spec = infer(file, template, options);
                if (tryOut(file, spec, options)) {
                    return spec;
                }
                fromHeader = fromHeader == null ? spec : fromHeader;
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

    public static ImportPreview preview(Inputs inputs, TableSpec spec, LoadOptions options, int maxRows) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Set<String> notes = new LinkedHashSet<>(inputs.notes());
        try (FilePieces file = new FilePieces(inputs.files().get(0), spec, options)) {
            for (Supplier<FilePieces.Piece> work; rows.size() < maxRows && (work = file.next()) != null; ) {
                FilePieces.Piece piece = work.get();
                Batch batch = piece.rows().batch();
                for (int row = 0; row < batch.size() && rows.size() < maxRows; row++) {
                    List<@Nullable Object> values = new ArrayList<>();
                    for (int column = 0; column < spec.schema().size(); column++) {
                        values.add(Values.get(batch.vector(column), row));
                    }
                    rows.add(values);
                }
                notes.addAll(piece.notes());
                notes.addAll(piece.rows().notes());
                piece.rows().badRows().stream()
                        .filter(row -> !row.mayBeTrailer())
                        .findFirst()
                        .ifPresent(row -> notes.add("A bad row: " + piece.label() + ": " + row));
            }
            return new ImportPreview(
                    inputs.files().size(), spec, file.reading().origins(spec), rows, List.copyOf(notes));
        }
    }

    private static TableSpec infer(Input file, TableSpec template, LoadOptions options) {
        Sources sources = new Sources(file, options.settings());
        try (sources) {
            Source source = requireNonNull(sources.next());
            Reading reading = new Reading(source, sources.fullName(), sources.settings(), template);
            List<RawRows> pieces = new ArrayList<>();
            for (Supplier<RawRows> piece; pieces.size() < PIECES && (piece = source.next()) != null; ) {
                pieces.add(piece.get());
            }
            return Inference.specOf(reading, pieces, template);
        } catch (IOException | RuntimeException e) {
            throw sources.named(e);
        }
    }

    /** Whether the file has rows. A reject file takes bad rows, but if all are bad the mapping is at fault. */
    private static boolean tryOut(Input input, TableSpec spec, LoadOptions options) {
        boolean hasRows = false;
        List<Supplier<InvalidInputException>> refusals = new ArrayList<>();
        BadRows badRows =
                new BadRows((label, row) -> refusals.add(() -> BadRows.refusal(label, row)), new ArrayList<>());
        try (FilePieces file = new FilePieces(input, spec, options)) {
            Supplier<FilePieces.Piece> work;
            for (int i = 0; i < PIECES && (work = file.next()) != null; i++) {
                FilePieces.Piece piece = work.get();
                badRows.weigh(piece);
                hasRows |= piece.rows().goodRows() > 0;
            }
        }
        if (!refusals.isEmpty() && (options.rejectFile() == null || !hasRows)) {
            throw refusals.get(0).get();
        }
        return hasRows;
    }
}
