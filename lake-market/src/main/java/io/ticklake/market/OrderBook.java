package io.ticklake.market;

import io.ticklake.error.InvalidInputException;

/**
 * One series' book, as it is after the latest event that its {@link BookCursor} has shown. It changes as the cursor moves, and
 * reading it allocates nothing. A crossed book is shown as it is. Not thread-safe.
 */
public interface OrderBook {
    /** False before the first clear or snapshot, and from a known gap to the next one. Orders may then be missing or stale. */
    boolean isValid();

    /** The bids, highest first. */
    BookSide bids();

    /** The asks, lowest first. */
    BookSide asks();

    /** Whether an order rests in the book. A feed of level sizes has no orders. */
    boolean hasOrder(long orderId);

    /**
     * How many orders are ahead of this one in its price's queue.
     *
     * @throws InvalidInputException unless the book {@link #hasOrder has it}
     */
    int ordersAhead(long orderId);

    /**
     * The size of those orders together.
     *
     * @throws InvalidInputException unless the book {@link #hasOrder has it}
     */
    double sizeAhead(long orderId);

    /**
     * A place at the back of every queue, as of now, for an order of your own that the feed does not know. Give it to
     * {@link BookSide#sizeAhead} later on.
     */
    long ticket();

    /** How many of the cursor's events have named an order that was not in the book. */
    long unknownOrders();
}
