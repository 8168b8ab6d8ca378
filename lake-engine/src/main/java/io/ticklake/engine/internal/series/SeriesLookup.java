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

    /** How many ids the columns that have been looked at can give. */
    private int idsSoFar;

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
        idsSoFar = 1;
        for (int column = 0; column < vectors.size(); column++) {
            refine(column, vectors.get(column));
        }
        int known = idsSoFar;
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
        if (!(values instanceof BytesVector text)) {
            for (int row = 0; row < rows; row++) {
                soFar[row] = pairs.idOf(pair(soFar[row], values.isNull(row) ? 0 : ids.codeOfNumber(column, Values.stored(values, row))));
            }
            idsSoFar = pairs.size();
            return;
        }
        int width = text.pool().size() + 1;
        int[] codes = new int[width];
        Arrays.setAll(codes, slot -> slot == 0 ? 0 : ids.codeOfText(column, text.pool(), slot - 1));
        int[] textIds = text.ids();
        if ((long) idsSoFar * width > rows) {
            for (int row = 0; row < rows; row++) {
                soFar[row] = pairs.idOf(pair(soFar[row], codes[text.isNull(row) ? 0 : textIds[row] + 1]));
            }
        } else {
            // With fewer combinations than rows, a table spares most rows the hashing. It holds an id plus 1.
            int[] known = new int[idsSoFar * width];
            for (int row = 0; row < rows; row++) {
                int slot = text.isNull(row) ? 0 : textIds[row] + 1;
                int cell = soFar[row] * width + slot;
                if (known[cell] == 0) {
                    known[cell] = pairs.idOf(pair(soFar[row], codes[slot])) + 1;
                }
                soFar[row] = known[cell] - 1;
            }
        }
        idsSoFar = pairs.size();
    }

    private static long pair(int id, int code) {
        return (long) id << Integer.SIZE | code;
    }
}
