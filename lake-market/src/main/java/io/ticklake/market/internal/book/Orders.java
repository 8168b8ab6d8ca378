package io.ticklake.market.internal.book;

import io.ticklake.engine.internal.work.Spares;
import java.util.function.LongConsumer;

/**
 * The resting orders of many books, each known by a number. Not thread-safe.
 *
 * <p>Most orders leave soon. A new one takes the number of the last that left, so its memory is still in the processor's cache.
 */
public final class Orders {
    /** No order has this number. It may be read and linked all the same, which spares a branch that is often mispredicted. */
    static final int NONE = 0;

    // An order is ten ints, and its number is where they start. A long takes two.
    // Each link has an int of its own, so that a neighbour's is set without waiting for a read.
    private static final int ID = 0;
    private static final int SIZE = 2;
    private static final int TICKET = 4;
    private static final int AHEAD = 6;
    private static final int BEHIND = 7;
    private static final int LEVEL = 8;
    private static final int CHAIN = 9;
    private static final int ORDER_INTS = 10;
    private static final int FIRST_ORDERS = 256;

    /** Tells its spare arrays from all others. */
    private record Shape(int length) {}

    private final LongConsumer memory;
    private final Spares spares;
    private int[] ints = new int[ORDER_INTS];
    private int nextUnused = NONE + ORDER_INTS;

    /** The last number that was released. Its chain leads to the others. */
    private int free = NONE;

    /** {@code memory} is told the bytes by which it is about to grow, and may refuse them. */
    public Orders(LongConsumer memory, Spares spares) {
        this.memory = memory;
        this.spares = spares;
    }

    /** Makes an order with none behind it, and returns its number. */
    int create(long id, long size, long ticket, int level, int ahead) {
        int order = free;
        if (order == NONE) {
            order = takeUnused();
        } else {
            free = chain(order);
        }
        setLong(order + ID, id);
        setLong(order + SIZE, size);
        setLong(order + TICKET, ticket);
        ints[order + AHEAD] = ahead;
        ints[order + BEHIND] = NONE;
        ints[order + LEVEL] = level;
        return order;
    }

    void release(int order) {
        setChain(order, free);
        free = order;
    }

    long id(int order) {
        return getLong(order + ID);
    }

    long size(int order) {
        return getLong(order + SIZE);
    }

    void setSize(int order, long size) {
        setLong(order + SIZE, size);
    }

    long ticket(int order) {
        return getLong(order + TICKET);
    }

    /** The number of its {@link Level}. */
    int level(int order) {
        return ints[order + LEVEL];
    }

    /** The order before it in its queue. */
    int ahead(int order) {
        return ints[order + AHEAD];
    }

    void setAhead(int order, int ahead) {
        ints[order + AHEAD] = ahead;
    }

    int behind(int order) {
        return ints[order + BEHIND];
    }

    void setBehind(int order, int behind) {
        ints[order + BEHIND] = behind;
    }

    /** The next order in its bucket of an {@link OrderIndex}. */
    int chain(int order) {
        return ints[order + CHAIN];
    }

    void setChain(int order, int next) {
        ints[order + CHAIN] = next;
    }

    private int takeUnused() {
        if (ints.length - nextUnused < ORDER_INTS) {
            grow();
        }
        nextUnused += ORDER_INTS;
        return nextUnused - ORDER_INTS;
    }

    /** An array that it has outgrown serves a later read. The last stays, since a user may keep a book. */
    private void grow() {
        int[] old = ints;
        int length = Math.addExact(old.length, Math.max(old.length / 2, FIRST_ORDERS * ORDER_INTS));
        memory.accept((long) (length - old.length) * Integer.BYTES);
        ints = spares.take(new Shape(length), int[].class, Long.MAX_VALUE).orElseGet(() -> new int[length]);
        System.arraycopy(old, 0, ints, 0, old.length);
        spares.give(new Shape(old.length), old, (long) old.length * Integer.BYTES);
    }

    private long getLong(int at) {
        return (long) ints[at] << Integer.SIZE | Integer.toUnsignedLong(ints[at + 1]);
    }

    private void setLong(int at, long value) {
        ints[at] = (int) (value >>> Integer.SIZE);
        ints[at + 1] = (int) value;
    }
}
