package io.ticklake.market;

import io.ticklake.TickCursor;

/**
 * A replay of book events that keeps each series' book up to date. The events are source 0, and their selected columns are
 * its fields. Rows that change nothing, such as trades, are shown too.
 *
 * <p>One message may be several events with one time, between which the book can be incomplete or crossed.
 */
public interface BookCursor extends TickCursor {
    /**
     * The book of the current event's series, with that event applied. It is the same object for all of a series' events, so
     * keep it to look at it during other ticks.
     *
     * @throws IllegalStateException unless the current tick is an event, from source 0
     */
    OrderBook book();
}
