package io.ticklake.engine.internal.keys;

import io.ticklake.TickKey;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.internal.batch.Batch;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Finds the rows of ordered batches whose keys are also in a reference feed, which it reads alongside. Not thread-safe. */
public final class KeyMatcher implements AutoCloseable {
    /** Which rows with the same key count. All but {@link #ANY} compare every column. */
    public enum Match {
        ANY,
        IDENTICAL,
        DIFFERENT
    }

    private final Feed reference;
    private final Match match;
    private final KeyIndex index;
    private final int timeColumn;

    /** For each indexed row, the previous one with its key. */
    private int[] sameKey = {};

    private @Nullable Batch pending;
    private int nextRow;
    private boolean ended;

    /** Takes over the feed, whose schema the batches must have too. */
    KeyMatcher(TickKey key, Feed reference, Match match) {
        this.reference = reference;
        this.match = match;
        index = new KeyIndex(key, reference.order().schema());
        timeColumn = reference.order().time();
    }

    /** Marks the rows that have a match. The batch must be in time order, and later than the one before. */
    void mark(Batch rows, BitSet matched) {
        long[] times = rows.longs(timeColumn).values();
        long first = times[0];
        long last = times[rows.size() - 1];
        boolean indexed = false;
        for (Batch other = current(); other != null; other = current()) {
            long[] otherTimes = other.longs(timeColumn).values();
            for (; nextRow < other.size(); nextRow++) {
                if (otherTimes[nextRow] > last) {
                    return;
                } else if (otherTimes[nextRow] >= first) {
                    if (!indexed) {
                        index(rows);
                        indexed = true;
                    }
                    markMatchesOf(other, nextRow, rows, matched);
                }
            }
        }
    }

    @Override
    public void close() {
        reference.close();
    }

    private void markMatchesOf(Batch other, int otherRow, Batch rows, BitSet matched) {
        for (int row = index.rowAt(index.slotOf(other, otherRow)); row != KeyIndex.EMPTY; row = sameKey[row]) {
            if (match == Match.ANY && matched.get(row)) {
                // Its whole chain was marked with it.
                return;
            } else if (match == Match.ANY
                    || KeyIndex.identical(rows, row, other, otherRow) == (match == Match.IDENTICAL)) {
                matched.set(row);
            }
        }
    }

    private void index(Batch rows) {
        index.reset(rows, rows.size());
        sameKey = sameKey.length < rows.size() ? new int[rows.size()] : sameKey;
        for (int row = 0; row < rows.size(); row++) {
            int slot = index.slotOf(rows, row);
            sameKey[row] = index.rowAt(slot);
            index.put(slot, row);
        }
    }

    /** The reference's batch that has {@link #nextRow}, or null after its last. */
    private @Nullable Batch current() {
        if (!ended && (pending == null || nextRow == pending.size())) {
            pending = reference.next();
            nextRow = 0;
            ended = pending == null;
        }
        return pending;
    }
}
