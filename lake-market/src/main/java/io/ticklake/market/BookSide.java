package io.ticklake.market;

import io.ticklake.error.InvalidInputException;

/** The bids or the asks of an {@link OrderBook}. Levels count from 0, which has the best price. */
public interface BookSide {
    /** How many prices have a size. */
    int levels();

    /** A level's price, or NaN beyond the last level. */
    double price(int level);

    /** A level's whole size, or 0 beyond the last level. */
    double size(int level);

    /** How many orders a level has; 0 beyond the last level, and in a feed of level sizes. */
    int orders(int level);

    /** The level of exactly this price, or -1 if it has no size. */
    int levelOf(double price);

    /**
     * The id of the order at a place in a level's queue, counted from 0 at the front.
     *
     * @throws IndexOutOfBoundsException unless the place is less than {@link #orders}
     */
    long orderId(int level, int place);

    /** The size that remains of that order. */
    double orderSize(int level, int place);

    /**
     * What remains of the orders that were at this price when the {@link OrderBook#ticket ticket} was taken, and have kept
     * their places since. At 0, an order of your own that joined then is first in line.
     *
     * @throws InvalidInputException in a feed of level sizes, which does not tell who is ahead
     */
    double sizeAhead(double price, long ticket);
}
