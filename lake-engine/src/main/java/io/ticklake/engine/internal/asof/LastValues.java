package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;

/**
 * Each symbol's last row, or each column's last value that is not null. Not thread-safe.
 *
 * <p>Taking in a row stores only a <i>place</i>, and values are copied when someone asks for them. A negative place is the
 * complement of a row of the shown input. Any other is a row carried over from earlier inputs.
 */
final class LastValues {
    /** The place that is null in every column. */
    static final int NOWHERE = 0;

    static final int ALL_TRACKS = -1;

    private final int timeColumn;
    private final int symbolColumn;
    private Batch input;
    private Batch carried;
    private Batch spare;

    /** For each column, or once for all if nulls are not filled: the place of each symbol's value. */
    private final int[][] placeOfSymbol;

    private int symbols;
    private int[] picked = {};
    private int[] rows = {};

    LastValues(RowOrder keys, boolean fills) {
        this.timeColumn = keys.time();
        this.symbolColumn = keys.symbol();
        this.input = new Batch(keys.schema());
        this.carried = new Batch(keys.schema());
        this.spare = new Batch(keys.schema());
        this.placeOfSymbol = new int[fills ? keys.schema().size() : 1][0];
        carry();
    }

    /** How many tracks there are: lists of places by symbol, of which each column follows one. */
    int tracks() {
        return placeOfSymbol.length;
    }

    int trackOf(int column) {
        return tracks() == 1 ? 0 : column;
    }

    int placeOf(int track, int symbol) {
        return symbol < symbols ? placeOfSymbol[track][symbol] : NOWHERE;
    }

    /** The stored time of a symbol's last row; zero if it has none. */
    long timeOf(int symbol) {
        int place = placeOf(trackOf(timeColumn), symbol);
        return place < 0
                ? input.longs(timeColumn).values()[~place]
                : carried.longs(timeColumn).values()[place];
    }

    /** Starts on a batch whose symbols are below {@code symbolCount}. It must not change until {@link #carry}. */
    void show(Batch batch, int symbolCount) {
        input = batch;
        if (symbolCount > symbols) {
            symbols = symbolCount;
            Arrays.setAll(placeOfSymbol, track -> Arrays.copyOf(placeOfSymbol[track], symbols));
        }
    }

    /** Makes a row of the input its symbol's last. */
    void take(int symbol, int row) {
        if (tracks() == 1) {
            take(symbol, row, 0);
            return;
        }
        for (int track = 0; track < tracks(); track++) {
            if (!input.vector(track).isNull(row)) {
                take(symbol, row, track);
            }
        }
    }

    private void take(int symbol, int row, int track) {
        placeOfSymbol[track][symbol] = ~row;
    }

    /** Takes in a whole batch, and is done with it: one track of each row, or else {@link #ALL_TRACKS}. */
    void takeAll(Batch batch, SymbolTable table, int track) {
        BytesVector names = batch.bytes(symbolColumn);
        int[] symbolOfEntry = table.idsOf(names.pool());
        int[] entries = names.ids();
        show(batch, table.size());
        for (int row = 0; row < batch.size(); row++) {
            if (track == ALL_TRACKS) {
                take(symbolOfEntry[entries[row]], row);
            } else {
                take(symbolOfEntry[entries[row]], row, track);
            }
        }
        carry();
    }

    /** Copies what it still needs of the input. Earlier places are void. */
    void carry() {
        spare.clear();
        for (int column = 0; column < spare.schema().size(); column++) {
            spare.vector(column).addNull();
            copy(column, placeOfSymbol[trackOf(column)], symbols, spare.vector(column));
        }
        for (int[] track : placeOfSymbol) {
            Arrays.setAll(track, symbol -> track[symbol] == NOWHERE ? NOWHERE : symbol + 1);
        }
        Batch filled = spare;
        spare = carried;
        carried = filled;
    }

    /** Appends a column's values at the first {@code count} places. */
    void copy(int column, int[] places, int count, Vector target) {
        picked = picked.length < count ? new int[count] : picked;
        rows = rows.length < count ? new int[count] : rows;
        Vector values = carried.vector(column);
        int kept = values.size();
        int picks = 0;
        for (int i = 0; i < count; i++) {
            rows[i] = places[i] < 0 ? kept + picks : places[i];
            if (places[i] < 0) {
                picked[picks++] = ~places[i];
            }
        }
        values.gather(input.vector(column), picked, 0, picks, 0);
        target.gather(values, rows, 0, count, 0);
        values.truncate(kept);
    }
}
