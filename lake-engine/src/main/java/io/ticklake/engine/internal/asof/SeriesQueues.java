package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.series.SeriesLookup;
import java.util.Arrays;

/** A range of a batch's rows as one queue for each series, in the batch's order. No row is moved. Not thread-safe. */
final class SeriesQueues {
    /** What follows a series' last row. */
    static final int END = -1;

    private int[] heads = {};
    private int[] following = {};
    private int from;

    /** Queues the rows {@code [first, to)}, whose series are below {@code count}, in place of all others. */
    void fill(SeriesLookup lookup, int count, int first, int to) {
        int[] entries = lookup.entries();
        int[] seriesOfEntry = lookup.seriesOfEntry();
        from = first;
        heads = heads.length < count ? new int[count] : heads;
        following = following.length < to - from ? new int[to - from] : following;
        Arrays.fill(heads, END);
        for (int row = to - 1; row >= from; row--) {
            int series = seriesOfEntry[entries[row]];
            following[row - from] = heads[series];
            heads[series] = row;
        }
    }

    int head(int series) {
        return series < heads.length ? heads[series] : END;
    }

    int after(int row) {
        return following[row - from];
    }

    /** Drops a series' rows before one of them, or all before {@link #END}. */
    void skipTo(int series, int row) {
        if (series < heads.length) {
            heads[series] = row;
        }
    }
}
