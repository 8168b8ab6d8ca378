package io.ticklake.market.internal.book;

import java.util.function.LongConsumer;

/** Maps the id of each resting order to its level's number and its place in that level's queue. Not thread-safe. */
final class OrderIndex {
    static final int ABSENT = -1;

    private static final int FIRST_SLOTS = 8;
    private static final long FREE = 0;

    private final LongConsumer memory;

    /** Open addressing, with two longs for each slot: the id, then the level's number above the place. No level has number 0. */
    private long[] table = new long[2 * FIRST_SLOTS];

    private int size;

    /** {@code memory} is told the bytes by which the index is about to grow. */
    OrderIndex(LongConsumer memory) {
        this.memory = memory;
    }

    /** The slot of an order, valid until the index next gains or loses one; or {@link #ABSENT}. */
    int find(long id) {
        int slot = probe(id);
        return table[slot + 1] == FREE ? ABSENT : slot;
    }

    int levelAt(int slot) {
        return (int) (table[slot + 1] >>> Integer.SIZE);
    }

    int placeAt(int slot) {
        return (int) table[slot + 1];
    }

    /** Adds an order, or moves it. */
    void put(long id, int level, int place) {
        int slot = probe(id);
        size += table[slot + 1] == FREE ? 1 : 0;
        table[slot] = id;
        table[slot + 1] = (long) level << Integer.SIZE | place;
        if (4 * size > table.length) {
            grow();
        }
    }

    /** Fills the hole with any later entry whose search passes through it, so that no marker of a removal stays behind. */
    void removeAt(int slot) {
        int mask = table.length - 1;
        int hole = slot;
        for (int next = (slot + 2) & mask; table[next + 1] != FREE; next = (next + 2) & mask) {
            if (((next - home(table[next])) & mask) >= ((next - hole) & mask)) {
                table[hole] = table[next];
                table[hole + 1] = table[next + 1];
                hole = next;
            }
        }
        table[hole + 1] = FREE;
        size--;
    }

    /** The slot that holds an id, or the free one where it belongs. */
    private int probe(long id) {
        int slot = home(id);
        while (table[slot + 1] != FREE && table[slot] != id) {
            slot = (slot + 2) & (table.length - 1);
        }
        return slot;
    }

    private int home(long id) {
        return (int) ((id * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(table.length - 1)) & -2;
    }

    private void grow() {
        long[] old = table;
        memory.accept((long) old.length * Long.BYTES);
        table = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != FREE) {
                System.arraycopy(old, from, table, probe(old[from]), 2);
            }
        }
    }
}
