package io.ticklake.importer.internal.convert;

import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.LongVector;
import java.util.Arrays;

/** For each row of the current piece, the time of the source's previous row of the same symbol. */
final class PreviousTimes {
    /** The previous time of a symbol's first row, and of a bad row. */
    static final long NONE = Long.MIN_VALUE;

    private final BytesPool symbols = new BytesPool();
    private long[] lastTimes = {};
    private long[] previous = {};
    private int[] idOfEntry = {};
    private int[] entries = {};

    /** Moves on to the next piece. */
    void update(LongVector times, BytesVector rowSymbols, RowFaults faults) {
        BytesPool pool = rowSymbols.pool();
        entries = rowSymbols.ids();
        idOfEntry = new int[pool.size()];
        Arrays.setAll(idOfEntry, entry -> symbols.intern(pool.bytes(), pool.start(entry), pool.length(entry)));
        if (lastTimes.length < symbols.size()) {
            int known = lastTimes.length;
            lastTimes = Arrays.copyOf(lastTimes, 2 * symbols.size());
            Arrays.fill(lastTimes, known, lastTimes.length, NONE);
        }
        previous = previous.length < times.size() ? new long[times.size()] : previous;
        long[] values = times.values();
        boolean noFaults = faults.isEmpty();
        for (int row = 0; row < times.size(); row++) {
            if (noFaults || !faults.has(row)) {
                int id = idOfEntry[entries[row]];
                previous[row] = lastTimes[id];
                lastTimes[id] = values[row];
            } else {
                previous[row] = NONE;
            }
        }
    }

    /** The times as the file has them: on the wall clock if they have no zone. */
    long[] byRow() {
        return previous;
    }

    /** A number for a row's symbol, which holds for the whole source. */
    int symbolOf(int row) {
        return idOfEntry[entries[row]];
    }
}
