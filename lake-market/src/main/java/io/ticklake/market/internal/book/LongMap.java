package io.ticklake.market.internal.book;

import java.util.function.LongConsumer;

/** A hash map from longs to longs that are not 0. Not thread-safe. */
final class LongMap {
    static final long ABSENT = 0;

    private static final int FIRST_SLOTS = 8;

    private final LongConsumer memory;

    /** Open addressing, with two longs for each slot: the key, and then its value. */
    private long[] table = new long[2 * FIRST_SLOTS];

    private int size;

    /** {@code memory} is told the bytes by which the map is about to grow. */
    LongMap(LongConsumer memory) {
        this.memory = memory;
    }

    /** The even index at which a key belongs in a table of pairs, whose length is a power of two. */
    static int home(long key, long[] pairs) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(pairs.length - 1)) & -2;
    }

    int size() {
        return size;
    }

    long get(long key) {
        return table[probe(key) + 1];
    }

    void put(long key, long value) {
        int slot = probe(key);
        size += table[slot + 1] == ABSENT ? 1 : 0;
        table[slot] = key;
        table[slot + 1] = value;
        if (4 * size > table.length) {
            grow();
        }
    }

    /** Removes a key that is there. Any later entry whose search passes through the hole fills it, so no marker stays behind. */
    void remove(long key) {
        int mask = table.length - 1;
        int hole = probe(key);
        for (int next = (hole + 2) & mask; table[next + 1] != ABSENT; next = (next + 2) & mask) {
            if (((next - home(table[next], table)) & mask) >= ((next - hole) & mask)) {
                table[hole] = table[next];
                table[hole + 1] = table[next + 1];
                hole = next;
            }
        }
        table[hole + 1] = ABSENT;
        size--;
    }

    /** The slot that holds a key, or the free one where it belongs. */
    private int probe(long key) {
        int slot = home(key, table);
        while (table[slot + 1] != ABSENT && table[slot] != key) {
            slot = (slot + 2) & (table.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] old = table;
        memory.accept((long) old.length * Long.BYTES);
        table = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != ABSENT) {
                System.arraycopy(old, from, table, probe(old[from]), 2);
            }
        }
    }
}
