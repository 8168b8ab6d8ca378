package io.ticklake.engine.internal.series;

import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the series of a batch's rows: row {@code r} is of series {@code seriesOfEntry()[entries()[r]]}. Where the symbol is
 * the whole series, the entries are the batch's own symbol ids, so nothing is done for each row. Not thread-safe.
 */
public final class SeriesLookup {
    private final SeriesIds ids;
    private final List<String> columns;
    private int[] entries = {};
    private int[] seriesOfEntry = {};
    private int[] perRow = {};
    private int rows;

    /** For batches that name the series' columns as the ids do. */
    public SeriesLookup(SeriesIds ids) {
        this(ids, ids.values().schema().names());
    }

    /** For batches that have other names for them, as the other side of a join may. */
    public SeriesLookup(SeriesIds ids, List<String> columns) {
        this.ids = ids;
        this.columns = columns;
    }

    /** Moves on to a batch, and numbers the series that are new in it. */
    public void show(Batch batch) {
        rows = batch.size();
        List<Vector> vectors = columns.stream().map(batch::vector).toList();
        if (ids.isSymbolAlone()) {
            BytesVector symbols = (BytesVector) vectors.get(0);
            entries = symbols.ids();
            seriesOfEntry = new int[symbols.pool().size()];
            Arrays.setAll(seriesOfEntry, entry -> ids.idOfSymbol(symbols.pool(), entry));
            return;
        }
        entries = rowBuffer();
        Arrays.fill(entries, 0, rows, 0);
        for (int column = 0; column < vectors.size(); column++) {
            refine(column, vectors.get(column));
        }
        int known = vectors.isEmpty() ? 1 : ids.prefixesUpTo(vectors.size() - 1).size();
        for (int row = 0; ids.size() < known; row++) {
            if (entries[row] == ids.size()) {
                ids.add(vectors, row);
            }
        }
        if (seriesOfEntry.length < known) {
            seriesOfEntry = IntStream.range(0, known).toArray();
        }
    }

    public int[] entries() {
        return entries;
    }

    public int[] seriesOfEntry() {
        return seriesOfEntry;
    }

    public int seriesOf(int row) {
        return seriesOfEntry[entries[row]];
    }

    /** The series of each row, spelled out. */
    public int[] seriesOfRows() {
        int[] series = rowBuffer();
        for (int row = 0; ids.isSymbolAlone() && row < rows; row++) {
            series[row] = seriesOfEntry[entries[row]];
        }
        return series;
    }

    public long heldBytes() {
        return (long) Integer.BYTES * (perRow.length + seriesOfEntry.length);
    }

    private int[] rowBuffer() {
        perRow = perRow.length < rows ? new int[rows + rows / 16] : perRow;
        return perRow;
    }

    /** Turns each row's id over the columns before this one into its id over those and this one. */
    private void refine(int column, Vector values) {
        DenseIds pairs = ids.prefixesUpTo(column);
        int[] soFar = entries;
        if (values instanceof BytesVector text) {
            int[] codeOfEntry = new int[text.pool().size()];
            Arrays.setAll(codeOfEntry, entry -> ids.codeOfText(column, text.pool(), entry));
            int[] textIds = text.ids();
            // Where more columns follow, the first one's code is as good as an id.
            boolean codeSuffices = column == 0 && columns.size() > 1;
            for (int row = 0; row < rows; row++) {
                int code = text.isNull(row) ? 0 : codeOfEntry[textIds[row]];
                soFar[row] = codeSuffices ? code : pairs.idOf((long) soFar[row] << Integer.SIZE | code);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                int code = values.isNull(row) ? 0 : ids.codeOfNumber(column, Values.stored(values, row));
                soFar[row] = pairs.idOf((long) soFar[row] << Integer.SIZE | code);
            }
        }
    }
}
