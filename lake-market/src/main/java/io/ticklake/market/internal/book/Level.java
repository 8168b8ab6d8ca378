package io.ticklake.market.internal.book;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * One price of a book, with its queue of orders. An order that leaves stays in its place with the size 0, until the queue is
 * packed. The object is reused for other prices.
 */
final class Level {
    /** About what one takes on the heap without its queue, with its places in a book's arrays. */
    static final int BYTES = 112;

    // An order is three longs of the queue.
    private static final int ID = 0;
    private static final int SIZE = 1;
    private static final int TICKET = 2;
    private static final int ORDER_LONGS = 3;
    private static final long[] NO_ORDERS = {};

    /** Names it in the {@link OrderIndex}. */
    final int number;

    boolean isBid;

    /** Higher for a better price, on either side. */
    long merit;

    long storedPrice;
    double price;
    long size;
    int orders;

    /** The places in use, with those of orders that have left. */
    int places;

    private long[] queue = NO_ORDERS;

    Level(int number) {
        this.number = number;
    }

    long idAt(int place) {
        return queue[place * ORDER_LONGS + ID];
    }

    long sizeAt(int place) {
        return queue[place * ORDER_LONGS + SIZE];
    }

    long ticketAt(int place) {
        return queue[place * ORDER_LONGS + TICKET];
    }

    /** Puts an order at the back, and in the index. */
    void append(long id, long orderSize, long ticket, OrderIndex index, LongConsumer memory) {
        if (places * ORDER_LONGS == queue.length) {
            makeRoom(index, memory);
        }
        int at = places * ORDER_LONGS;
        queue[at + ID] = id;
        queue[at + SIZE] = orderSize;
        queue[at + TICKET] = ticket;
        index.put(id, number, places++);
        size += orderSize;
        orders++;
    }

    /** Sets what remains of an order. At 0 it has left. */
    void shrink(int place, long remaining) {
        size -= sizeAt(place) - remaining;
        queue[place * ORDER_LONGS + SIZE] = remaining;
        if (remaining == 0) {
            orders--;
            places -= place == places - 1 ? 1 : 0;
        }
    }

    /** The size of the orders whose tickets are lower. Tickets ascend along the queue. */
    long sizeBefore(long ticket) {
        long ahead = 0;
        for (int place = 0; place < places && ticketAt(place) < ticket; place++) {
            ahead += sizeAt(place);
        }
        return ahead;
    }

    /** Closes the holes, so that an order's place is the number of those ahead of it. */
    void pack(OrderIndex index) {
        int kept = 0;
        for (int place = 0; places > orders && place < places; place++) {
            if (sizeAt(place) > 0) {
                if (kept < place) {
                    System.arraycopy(queue, place * ORDER_LONGS, queue, kept * ORDER_LONGS, ORDER_LONGS);
                    index.put(idAt(kept), number, kept);
                }
                kept++;
            }
        }
        places = orders;
    }

    /** Packing moves orders in the index, so it is done only where it frees two thirds of the queue. */
    private void makeRoom(OrderIndex index, LongConsumer memory) {
        if (3 * orders < places) {
            pack(index);
        } else {
            int length = Math.max(4 * ORDER_LONGS, 2 * queue.length);
            memory.accept((long) (length - queue.length) * Long.BYTES);
            queue = Arrays.copyOf(queue, length);
        }
    }
}
