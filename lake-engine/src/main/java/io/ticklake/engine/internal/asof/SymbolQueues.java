package io.ticklake.engine.internal.asof;

import java.util.Arrays;

/** A range of a batch's rows as one queue for each symbol, in the batch's order. No row is moved. Not thread-safe. */
final class SymbolQueues {
    /** What follows a symbol's last row. */
    static final int END = -1;

    private int[] heads = {};
    private int[] following = {};
    private int from;

    /** Queues the rows {@code [first, to)}, whose symbols are below {@code symbols}, in place of all others. */
    void fill(int[] entries, int[] symbolOfEntry, int symbols, int first, int to) {
        from = first;
        heads = heads.length < symbols ? new int[symbols] : heads;
        following = following.length < to - from ? new int[to - from] : following;
        Arrays.fill(heads, END);
        for (int row = to - 1; row >= from; row--) {
            int symbol = symbolOfEntry[entries[row]];
            following[row - from] = heads[symbol];
            heads[symbol] = row;
        }
    }

    int head(int symbol) {
        return symbol < heads.length ? heads[symbol] : END;
    }

    int after(int row) {
        return following[row - from];
    }

    /** Drops a symbol's rows before one of them, or all before {@link #END}. */
    void skipTo(int symbol, int row) {
        if (symbol < heads.length) {
            heads[symbol] = row;
        }
    }
}
