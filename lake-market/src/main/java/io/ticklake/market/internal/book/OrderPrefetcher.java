package io.ticklake.market.internal.book;

import java.util.function.IntFunction;

/**
 * Reads ahead what the next events will need of orders that have rested for long. Each takes three cache misses that depend on
 * each other. Here every stage is done for all of them at once, so their misses overlap. Not thread-safe.
 */
public final class OrderPrefetcher {
    public static final int MAX_EVENTS = 256;

    private final long[] ids = new long[MAX_EVENTS];
    private final int[] owners = new int[MAX_EVENTS];
    private final long[] positions = new long[MAX_EVENTS];
    private int count;

    /** Storing what was read keeps the JIT from dropping the reads. */
    private long sum;

    /** Notes a coming event for a book, which is known by this number in {@link #fetch}. */
    public void expect(Book book, int number, long orderId) {
        ids[count] = orderId;
        owners[count] = number;
        count += book.index.isOld(orderId) ? 1 : 0;
    }

    public void fetch(IntFunction<Book> books) {
        long read = sum;
        for (int i = 0; i < count; i++) {
            read += books.apply(owners[i]).index.peek(ids[i]);
        }
        for (int i = 0; i < count; i++) {
            positions[i] = books.apply(owners[i]).index.positionOf(ids[i]);
        }
        for (int i = 0; i < count; i++) {
            read += positions[i] == OrderIndex.ABSENT ? 0 : levelOf(books, i).size;
        }
        for (int i = 0; i < count; i++) {
            read += positions[i] == OrderIndex.ABSENT ? 0 : levelOf(books, i).sizeAt(OrderIndex.placeOf(positions[i]));
        }
        sum = read;
        count = 0;
    }

    private Level levelOf(IntFunction<Book> books, int i) {
        return books.apply(owners[i]).level(OrderIndex.levelOf(positions[i]));
    }
}
