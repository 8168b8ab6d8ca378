package io.ticklake.importer.internal.load;

import io.ticklake.TableSpec;
import io.ticklake.importer.ImportPreview;
import io.ticklake.importer.internal.find.Inputs;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows what a load would make of its first file. */
final class DryRun {
    private DryRun() {}

    static ImportPreview of(Inputs inputs, TableSpec spec, FileSettings settings, int maxRows) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Set<String> notes = new LinkedHashSet<>(inputs.notes());
        try (FilePieces file = new FilePieces(inputs.files().get(0), spec, settings)) {
            for (FilePieces.Unparsed next; rows.size() < maxRows && (next = file.next()) != null; ) {
                FilePieces.Piece piece = next.parse().settle();
                Batch batch = piece.rows().batch();
                for (int row = 0; row < batch.size() && rows.size() < maxRows; row++) {
                    rows.add(valuesOf(batch, row));
                }
                notes.addAll(piece.origin().notes());
                piece.rows().badRows().stream()
                        .filter(row -> !row.mayBeTrailer())
                        .findFirst()
                        .ifPresent(
                                row -> notes.add("A bad row: " + piece.origin().label() + ": " + row));
            }
            return new ImportPreview(
                    inputs.files().size(), spec, file.mapping().origins(spec), rows, List.copyOf(notes));
        }
    }

    private static List<@Nullable Object> valuesOf(Batch batch, int row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0; column < batch.schema().size(); column++) {
            values.add(Values.get(batch.vector(column), row));
        }
        return values;
    }
}
