package io.ticklake.market.internal.book;

import java.util.function.LongConsumer;

/**
 * Maps the id of each resting order to its position: its level's number and its place in that level's queue. Not thread-safe.
 *
 * <p>Most orders leave soon, and in a large hash map each would cost a cache miss. So an order with the highest id so far goes into
 * a small table, and moves to the map only if a newer one needs its slot.
 */
final class OrderIndex {
    /** No position is this, since no level has the number 0. */
    static final long ABSENT = LongMap.ABSENT;

    private static final int RECENT_SLOTS = 256;

    private final LongConsumer memory;
    private final LongMap older;

    /** Pairs of id and position. It has one slot until the book has as many orders as it would have slots. */
    private long[] recent = new long[2];

    private long highestId = Long.MIN_VALUE;

    /** {@code memory} is told the bytes by which the index is about to grow. */
    OrderIndex(LongConsumer memory) {
        this.memory = memory;
        this.older = new LongMap(memory);
    }

    static int levelOf(long position) {
        return (int) (position >>> Integer.SIZE);
    }

    static int placeOf(long position) {
        return (int) position;
    }

    long positionOf(long id) {
        if (id > highestId) {
            return ABSENT;
        }
        int slot = LongMap.home(id, recent);
        return isRecent(id, slot) ? recent[slot + 1] : older.get(id);
    }

    /** Adds an order, or moves it. */
    void put(long id, int level, int place) {
        long position = (long) level << Integer.SIZE | place;
        int slot = id > highestId ? makeRoomFor(id) : LongMap.home(id, recent);
        if (id > highestId || isRecent(id, slot)) {
            highestId = Math.max(highestId, id);
            recent[slot] = id;
            recent[slot + 1] = position;
        } else {
            older.put(id, position);
        }
    }

    /** The order must be there. */
    void remove(long id) {
        int slot = LongMap.home(id, recent);
        if (isRecent(id, slot)) {
            recent[slot + 1] = ABSENT;
        } else {
            older.remove(id);
        }
    }

    private boolean isRecent(long id, int slot) {
        return recent[slot] == id && recent[slot + 1] != ABSENT;
    }

    private int makeRoomFor(long id) {
        int slot = LongMap.home(id, recent);
        if (recent[slot + 1] != ABSENT) {
            older.put(recent[slot], recent[slot + 1]);
        }
        if (recent.length == 2 && older.size() >= RECENT_SLOTS) {
            memory.accept(2L * RECENT_SLOTS * Long.BYTES);
            recent = new long[2 * RECENT_SLOTS];
        }
        return LongMap.home(id, recent);
    }
}
