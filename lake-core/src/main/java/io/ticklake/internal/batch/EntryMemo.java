package io.ticklake.internal.batch;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers one int for each entry of a pool, so that work on strings is done per value and not per row. */
public final class EntryMemo {
    public static final int UNSET = -1;

    private int[] values = {};
    private int covered;
    private @Nullable BytesPool pool;
    private long generation;

    /** The memo by entry id, with {@link #UNSET} for each entry that is new since the last call. */
    public int[] over(BytesPool current) {
        if (current != pool || current.generation() != generation) {
            pool = current;
            generation = current.generation();
            covered = 0;
        }
        int entries = current.size();
        if (entries > values.length) {
            values = Arrays.copyOf(values, Math.max(entries, values.length * 2));
        }
        Arrays.fill(values, covered, entries, UNSET);
        covered = entries;
        return values;
    }

    public void forget() {
        pool = null;
    }
}
