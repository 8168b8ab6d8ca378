package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.replay.Feed;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;

/**
 * Each symbol's last row, or each column's last value that is not null. Taking in a row stores only its number: rows sit in
 * one batch, which starts with a row of nulls, then has a carried row for each symbol, then a piece of the input. Not
 * thread-safe.
 */
final class LastValues {
    /** The row that is null in every column. */
    static final int NO_ROW = 0;

    private final SymbolTable symbols;
    private final int symbolColumn;
    private Batch rows;
    private Batch spare;

    /** For each column, or once for all if nulls are not filled: the row of each symbol's value. */
    private final int[][] rowOfSymbol;

    /** What to add to a row number of the input to get that of its copy. */
    private int shift;

    private int[] entries = {};
    private int[] symbolOfEntry = {};

    LastValues(Feed.Keys keys, SymbolTable symbols, boolean fills) {
        this.symbols = symbols;
        this.symbolColumn = keys.symbol();
        this.rows = new Batch(keys.schema());
        this.spare = new Batch(keys.schema());
        this.rowOfSymbol = new int[fills ? keys.schema().size() : 1][0];
        addNullRow(rows);
    }

    /** The rows that {@link #rowOf} names; valid until the next {@link #load}. */
    Batch rows() {
        return rows;
    }

    /** How many tracks there are: lists of rows by symbol, of which each column follows one. */
    int tracks() {
        return rowOfSymbol.length;
    }

    int trackOf(int column) {
        return tracks() == 1 ? 0 : column;
    }

    int rowOf(int track, int symbolId) {
        return symbolId < rowOfSymbol[track].length ? rowOfSymbol[track][symbolId] : NO_ROW;
    }

    /** Copies a piece of the input, whose rows can then be {@link #take taken}, in place of the last piece. */
    void load(Batch input, int from, int to) {
        entries = input.bytes(symbolColumn).ids();
        if (from == 0) {
            symbolOfEntry = symbols.idsOf(input.bytes(symbolColumn).pool());
        }
        Arrays.setAll(
                rowOfSymbol,
                track -> rowOfSymbol[track].length < symbols.size()
                        ? Arrays.copyOf(rowOfSymbol[track], symbols.size())
                        : rowOfSymbol[track]);
        spare.clear();
        addNullRow(spare);
        for (int column = 0; column < rows.schema().size(); column++) {
            spare.vector(column).gather(rows.vector(column), rowOfSymbol[trackOf(column)], 0, symbols.size(), 0);
        }
        for (int[] track : rowOfSymbol) {
            Arrays.setAll(track, symbol -> track[symbol] == NO_ROW ? NO_ROW : symbol + 1);
        }
        shift = spare.size() - from;
        spare.append(input, from, to - from);
        Batch loaded = spare;
        spare = rows;
        rows = loaded;
    }

    /** Makes a row of the loaded piece its symbol's last. */
    void take(int inputRow) {
        for (int track = 0; track < tracks(); track++) {
            if (tracks() == 1 || !rows.vector(track).isNull(inputRow + shift)) {
                take(inputRow, track);
            }
        }
    }

    void take(int inputRow, int track) {
        rowOfSymbol[track][symbolOfEntry[entries[inputRow]]] = inputRow + shift;
    }

    private static void addNullRow(Batch batch) {
        for (int column = 0; column < batch.schema().size(); column++) {
            batch.vector(column).addNull();
        }
    }
}
