package io.ticklake.engine.internal.keys;

import io.ticklake.OnDuplicate;
import io.ticklake.Schema;
import io.ticklake.TickKey;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;
import java.util.BitSet;

/** Finds the rows of a batch that lose to another of its rows with the same key. Not thread-safe. */
public final class Duplicates {
    /** The most scratch memory for each row: three slots of the index, a suspect and a bit. */
    public static final int BYTES_PER_ROW = 4 * Integer.BYTES + 1;

    private final OnDuplicate rule;
    private final KeyIndex index;
    private final int timeColumn;
    private final int symbolColumn;
    private int[] suspects = {};

    /** For batches of this schema. It must have the key's columns, and all of the table's if the key replaces. */
    public Duplicates(TickKey key, Schema schema) {
        rule = key.onDuplicate();
        index = new KeyIndex(key, schema);
        timeColumn = schema.indexOf(key.columns().get(0));
        symbolColumn = schema.indexOf(key.columns().get(1));
    }

    /** The rows that would not be in the table had the batch's rows been written one after the other. */
    public BitSet losersIn(Batch rows) {
        BitSet losers = new BitSet();
        int count = findSuspects(rows);
        index.reset(rows, count);
        for (int i = 0; i < count; i++) {
            int row = suspects[i];
            int slot = index.slotOf(rows, row);
            int holder = index.rowAt(slot);
            if (holder == KeyIndex.EMPTY) {
                index.put(slot, row);
            } else if (rule == OnDuplicate.SKIP || KeyIndex.identical(rows, holder, rows, row)) {
                losers.set(row);
            } else {
                losers.set(holder);
                index.put(slot, row);
            }
        }
        return losers;
    }

    /**
     * Lists the rows that may share a key, each after the earlier rows of its time and symbol. While each symbol's times do
     * not step back, those are only the rows that tie with a neighbour, so most input needs no hashing at all.
     */
    private int findSuspects(Batch rows) {
        long[] times = rows.longs(timeColumn).values();
        int[] ids = rows.bytes(symbolColumn).ids();
        // For each symbol: its last time, and its last row if that is not listed yet.
        int symbols = rows.bytes(symbolColumn).pool().size();
        long[] lastTimes = new long[symbols];
        int[] unlisted = new int[symbols];
        Arrays.fill(lastTimes, Long.MIN_VALUE);
        Arrays.fill(unlisted, -1);
        int count = 0;
        for (int row = 0, size = rows.size(); row < size; row++) {
            int id = ids[row];
            if (times[row] > lastTimes[id]) {
                lastTimes[id] = times[row];
                unlisted[id] = row;
                continue;
            }
            suspects = suspects.length < size ? Arrays.copyOf(suspects, size) : suspects;
            if (times[row] < lastTimes[id]) {
                Arrays.setAll(suspects, every -> every);
                return size;
            }
            if (unlisted[id] >= 0) {
                suspects[count++] = unlisted[id];
                unlisted[id] = -1;
            }
            suspects[count++] = row;
        }
        return count;
    }
}
