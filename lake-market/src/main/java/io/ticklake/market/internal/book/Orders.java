package io.ticklake.market.internal.book;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The resting orders of many books, each known by a number. Not thread-safe.
 *
 * <p>Most orders leave soon. A new one takes the number of the last that left, so its memory is still in the processor's cache.
 */
public final class Orders {
    /** No order has this number. */
    static final int NONE = 0;

    // An order is five longs of a chunk. Growing by chunks copies nothing.
    private static final int ID = 0;
    private static final int SIZE = 1;
    private static final int TICKET = 2;
    private static final int AHEAD_AND_BEHIND = 3;
    private static final int LEVEL_AND_CHAIN = 4;
    private static final int ORDER_LONGS = 5;
    private static final int CHUNK_BITS = 8;
    private static final int CHUNK_ORDERS = 1 << CHUNK_BITS;
    private static final long LOW_HALF = 0xffff_ffffL;

    private final LongConsumer memory;
    private long[][] chunks = {};
    private int nextUnused = NONE + 1;

    /** The last number that was released. Its chain leads to the others. */
    private int free = NONE;

    /** {@code memory} is told the bytes by which it is about to grow, and may refuse them. */
    public Orders(LongConsumer memory) {
        this.memory = memory;
    }

    /** Makes an order with none behind it, and returns its number. */
    int create(long id, long size, long ticket, int level, int ahead) {
        int order = free;
        if (order == NONE) {
            order = takeUnused();
        } else {
            free = chain(order);
        }
        long[] chunk = chunkOf(order);
        int at = startOf(order);
        chunk[at + ID] = id;
        chunk[at + SIZE] = size;
        chunk[at + TICKET] = ticket;
        chunk[at + AHEAD_AND_BEHIND] = pair(ahead, NONE);
        chunk[at + LEVEL_AND_CHAIN] = pair(level, NONE);
        return order;
    }

    void release(int order) {
        setChain(order, free);
        free = order;
    }

    long id(int order) {
        return get(order, ID);
    }

    long size(int order) {
        return get(order, SIZE);
    }

    void setSize(int order, long size) {
        set(order, SIZE, size);
    }

    long ticket(int order) {
        return get(order, TICKET);
    }

    /** The number of its {@link Level}. */
    int level(int order) {
        return (int) (get(order, LEVEL_AND_CHAIN) >>> Integer.SIZE);
    }

    /** The order before it in its queue. */
    int ahead(int order) {
        return (int) (get(order, AHEAD_AND_BEHIND) >>> Integer.SIZE);
    }

    void setAhead(int order, int ahead) {
        set(order, AHEAD_AND_BEHIND, pair(ahead, behind(order)));
    }

    int behind(int order) {
        return (int) get(order, AHEAD_AND_BEHIND);
    }

    void setBehind(int order, int behind) {
        set(order, AHEAD_AND_BEHIND, pair(ahead(order), behind));
    }

    /** The next order in its bucket of an {@link OrderIndex}. */
    int chain(int order) {
        return (int) get(order, LEVEL_AND_CHAIN);
    }

    void setChain(int order, int next) {
        set(order, LEVEL_AND_CHAIN, pair(level(order), next));
    }

    private int takeUnused() {
        int chunk = nextUnused >>> CHUNK_BITS;
        if (chunk == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * chunk + 1);
        }
        if (chunks[chunk] == null) {
            memory.accept((long) CHUNK_ORDERS * ORDER_LONGS * Long.BYTES);
            chunks[chunk] = new long[CHUNK_ORDERS * ORDER_LONGS];
        }
        return nextUnused++;
    }

    private long get(int order, int field) {
        return chunkOf(order)[startOf(order) + field];
    }

    private void set(int order, int field, long value) {
        chunkOf(order)[startOf(order) + field] = value;
    }

    private long[] chunkOf(int order) {
        return chunks[order >>> CHUNK_BITS];
    }

    private static int startOf(int order) {
        return (order & (CHUNK_ORDERS - 1)) * ORDER_LONGS;
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | (low & LOW_HALF);
    }
}
