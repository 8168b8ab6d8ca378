package io.ticklake.market.internal.book;

import static io.ticklake.market.internal.book.OrderIndex.levelOf;
import static io.ticklake.market.internal.book.OrderIndex.placeOf;

import io.ticklake.error.InvalidInputException;
import io.ticklake.market.OrderBook;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * One series' book. Prices are as their column stores them, and sizes as {@link Units} holds them. Once its arrays have grown
 * to the book's size, no change allocates. Not thread-safe.
 */
public final class Book implements OrderBook {
    /** About what an empty one takes on the heap. */
    public static final int BYTES = 512;

    final Units units;
    final OrderIndex index;

    private final LongConsumer memory;
    private final Side bids = new Side(this, true);
    private final Side asks = new Side(this, false);

    /** By number, from 1 on. Those that no side has are listed in {@link #spare}. */
    private Level[] levels = new Level[4];

    private int[] spare = new int[4];
    private int levelsMade;
    private int spareCount;
    private long nextTicket;
    private long unknownOrders;
    private boolean valid;

    /** {@code memory} is told the bytes by which the book is about to grow, and may refuse them. */
    public Book(Units units, LongConsumer memory) {
        this.units = units;
        this.memory = memory;
        this.index = new OrderIndex(memory);
    }

    @Override
    public boolean isValid() {
        return valid;
    }

    @Override
    public Side bids() {
        return bids;
    }

    @Override
    public Side asks() {
        return asks;
    }

    @Override
    public boolean hasOrder(long orderId) {
        return index.positionOf(orderId) != OrderIndex.ABSENT;
    }

    @Override
    public int ordersAhead(long orderId) {
        long position = requireOrder(orderId);
        Level level = levels[levelOf(position)];
        int ahead = 0;
        for (int place = placeOf(position) - 1; place >= 0; place--) {
            ahead += Long.signum(level.sizeAt(place));
        }
        return ahead;
    }

    @Override
    public double sizeAhead(long orderId) {
        long position = requireOrder(orderId);
        Level level = levels[levelOf(position)];
        return units.sizeAsDouble(level.sizeBefore(level.ticketAt(placeOf(position))));
    }

    @Override
    public long ticket() {
        return nextTicket;
    }

    @Override
    public long unknownOrders() {
        return unknownOrders;
    }

    public void forgetUnknownOrders() {
        unknownOrders = 0;
    }

    public void setValid(boolean value) {
        valid = value;
    }

    public void clear() {
        bids.clear();
        asks.clear();
    }

    public void clear(boolean isBid) {
        side(isBid).clear();
    }

    /** Sets the whole size of a level that has no orders. A size of 0 removes it. */
    public void setLevel(boolean isBid, long price, long size) {
        Side side = side(isBid);
        if (size == 0) {
            side.remove(side.meritOf(price));
        } else {
            side.levelAt(price).size = size;
        }
    }

    /** Puts an order at the back of its queue, in place of any with its id. */
    public void add(long id, boolean isBid, long price, long size) {
        long position = index.positionOf(id);
        if (position != OrderIndex.ABSENT) {
            shrink(id, position, 0);
        }
        if (size > 0) {
            Level level = side(isBid).levelAt(price);
            if (size > units.maxSize() - level.size) {
                throw new ArithmeticException("its level would hold more than can be added up exactly");
            }
            level.append(id, size, nextTicket++, index, memory);
        }
    }

    /** An unknown order is counted, and then added, since the event tells all about it. */
    public void modify(long id, boolean isBid, long price, long size) {
        long position = findKnown(id);
        if (position != OrderIndex.ABSENT) {
            Level level = levels[levelOf(position)];
            if (level.isBid == isBid
                    && level.merit == side(isBid).meritOf(price)
                    && size <= level.sizeAt(placeOf(position))) {
                shrink(id, position, size);
                return;
            }
        }
        add(id, isBid, price, size);
    }

    /** Takes this much off an order, or all that it has. */
    public void reduce(long id, long size) {
        long position = findKnown(id);
        if (position != OrderIndex.ABSENT) {
            shrink(id, position, Math.max(0, levels[levelOf(position)].sizeAt(placeOf(position)) - size));
        }
    }

    Level level(int number) {
        return levels[number];
    }

    /** An empty level for a side. */
    Level acquire() {
        if (spareCount > 0) {
            return levels[spare[--spareCount]];
        }
        memory.accept(Level.BYTES);
        if (++levelsMade == levels.length) {
            levels = Arrays.copyOf(levels, 2 * levelsMade);
            spare = Arrays.copyOf(spare, levels.length);
        }
        levels[levelsMade] = new Level(levelsMade);
        return levels[levelsMade];
    }

    void release(int number) {
        Level level = levels[number];
        level.size = 0;
        level.orders = 0;
        level.places = 0;
        spare[spareCount++] = number;
    }

    private Side side(boolean isBid) {
        return isBid ? bids : asks;
    }

    private void shrink(long id, long position, long remaining) {
        Level level = levels[levelOf(position)];
        level.shrink(placeOf(position), remaining);
        if (remaining == 0) {
            index.remove(id);
        }
        if (level.size == 0) {
            side(level.isBid).remove(level.merit);
        }
    }

    private long findKnown(long id) {
        long position = index.positionOf(id);
        unknownOrders += position == OrderIndex.ABSENT ? 1 : 0;
        return position;
    }

    private long requireOrder(long id) {
        long position = index.positionOf(id);
        if (position == OrderIndex.ABSENT) {
            throw new InvalidInputException("The order " + id + " is not in the book; ask hasOrder first");
        }
        return position;
    }
}
