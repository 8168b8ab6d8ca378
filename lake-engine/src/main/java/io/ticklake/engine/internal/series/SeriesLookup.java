package io.ticklake.engine.internal.series;

import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the series of a batch's rows: row {@code r} is of series {@code seriesOfEntry()[entries()[r]]}. Where the symbol is
 * the whole series, the entries are the batch's own symbol ids, so nothing is done for each row. With further columns of
 * text, an entry is a combination of their ids, and only one row of each is hashed. Not thread-safe.
 */
public final class SeriesLookup {
    private final SeriesIds ids;
    private final List<String> columns;
    private int[] entries = {};
    private int[] seriesOfEntry = {};
    private int[] ownEntries = {};
    private int[] seriesOfRow = {};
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
        Vector[] vectors = columns.stream().map(batch::vector).toArray(Vector[]::new);
        if (ids.isSymbolAlone()) {
            BytesVector symbols = (BytesVector) vectors[0];
            entries = symbols.ids();
            seriesOfEntry = new int[symbols.pool().size()];
            Arrays.setAll(seriesOfEntry, entry -> ids.idOfSymbol(symbols.pool(), entry));
            return;
        }
        ownEntries = withRoom(ownEntries);
        entries = ownEntries;
        double combinations = Arrays.stream(vectors)
                .mapToDouble(vector ->
                        vector instanceof BytesVector text ? text.pool().size() + 1 : Double.POSITIVE_INFINITY)
                .reduce(1, (left, right) -> left * right);
        if (combinations <= rows) {
            combine(vectors, (int) combinations);
        } else {
            for (int row = 0; row < rows; row++) {
                entries[row] = ids.idOf(vectors, row);
            }
            seriesOfEntry = IntStream.range(0, ids.size()).toArray();
        }
    }

    public int[] entries() {
        return entries;
    }

    /** An entry that no row has may name any series. */
    public int[] seriesOfEntry() {
        return seriesOfEntry;
    }

    public int seriesOf(int row) {
        return seriesOfEntry[entries[row]];
    }

    /** The series of each row, spelled out. */
    public int[] seriesOfRows() {
        seriesOfRow = withRoom(seriesOfRow);
        for (int row = 0; row < rows; row++) {
            seriesOfRow[row] = seriesOfEntry[entries[row]];
        }
        return seriesOfRow;
    }

    public long heldBytes() {
        return (long) Integer.BYTES * (ownEntries.length + seriesOfRow.length + seriesOfEntry.length);
    }

    private int[] withRoom(int[] perRow) {
        return perRow.length < rows ? new int[rows + rows / 16] : perRow;
    }

    /** Each column is one digit of an entry: the id of its text, or the size of its pool for a null. */
    private void combine(Vector[] texts, int combinations) {
        int[] combined = entries;
        int count = rows;
        Arrays.fill(combined, 0, count, 0);
        for (Vector column : texts) {
            int[] digits = ((BytesVector) column).ids();
            int nullDigit = ((BytesVector) column).pool().size();
            for (int row = 0; row < count; row++) {
                combined[row] = combined[row] * (nullDigit + 1) + digits[row];
            }
            if (column.mightHaveNulls()) {
                byte[] nulls = column.nullFlags();
                for (int row = 0; row < count; row++) {
                    combined[row] += nulls[row] * nullDigit;
                }
            }
        }
        int[] anyRow = new int[combinations];
        for (int row = 0; row < count; row++) {
            anyRow[combined[row]] = row + 1;
        }
        Arrays.setAll(anyRow, entry -> anyRow[entry] == 0 ? 0 : ids.idOf(texts, anyRow[entry] - 1));
        seriesOfEntry = anyRow;
    }
}
