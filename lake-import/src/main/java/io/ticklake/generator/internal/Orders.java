package io.ticklake.generator.internal;

import io.ticklake.BookEvents;
import io.ticklake.BookEvents.Role;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.generator.internal.RestingOrders.Order;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One session's order events in time order, a block at a time, in Databento's codes. Each book starts with a clear. Most
 * events concern a few dozen short-lived orders near the best prices, and thousands more rest behind those.
 */
public final class Orders {
    public static final Schema SCHEMA = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.required("action", ColumnType.STRING),
            Column.required("side", ColumnType.STRING),
            Column.optional("price", ColumnType.DOUBLE),
            Column.required("size", ColumnType.INT32),
            Column.required("order_id", ColumnType.INT64));

    public static final BookEvents EVENTS = BookEvents.ofOrders("order_id", "price", "size")
            .with(Role.BID, "side = 'B'")
            .with(Role.ASK, "side = 'A'")
            .with(Role.CLEAR, "action = 'R'")
            .with(Role.ADD, "action = 'A'")
            .with(Role.MODIFY, "action = 'M'")
            .with(Role.REDUCE, "action = 'C'");

    private static final int BLOCK_ROWS = 8192;
    private static final String CODES = "ABCFMNRT";

    /** A fill is a trade, the resting order's fill and its cancel, all at one instant. */
    private static final int FILL_ROWS = 3;

    private static final double FILL_SHARE = 0.04;
    private static final double MODIFY_SHARE = 0.1;
    private static final double DEEP_SHARE = 0.15;
    private static final double PARTIAL_SHARE = 0.1;

    // The numbers of orders around which a book settles, and their distances in cents from the other side.
    private static final int NEAR_ORDERS = 30;
    private static final int DEEP_ORDERS = 3000;
    private static final int MEAN_NEAR_CENTS = 4;
    private static final int MEAN_DEEP_CENTS = 200;

    private final long[] nanos = new long[BLOCK_ROWS];
    private final int[] symbols = new int[BLOCK_ROWS];
    private final int[] actions = new int[BLOCK_ROWS];
    private final int[] sides = new int[BLOCK_ROWS];
    private final long[] cents = new long[BLOCK_ROWS];
    private final int[] sizes = new int[BLOCK_ROWS];
    private final long[] ids = new long[BLOCK_ROWS];
    private final BytesPool codes = TickColumns.pool(List.of(CODES.split("", CODES.length())));

    private final Market market;
    private final SplittableRandom random;
    private final long openNanos;
    private final List<RestingOrders> books;
    private int made;
    private int count;
    private long lastId;

    // The current event's time and symbol.
    private long now;
    private int symbol;

    public Orders(Market market, int session) {
        this.market = market;
        this.random = market.random(Market.Draws.ORDERS, session);
        this.openNanos = market.openNanos(session);
        this.books = Arrays.stream(market.openingCents(session))
                .mapToObj(open -> new RestingOrders(Math.max(2, Math.round(open))))
                .toList();
    }

    /** Makes the next block; false when the session is over. */
    public boolean nextBlock() {
        int rows = market.shape.eventsPerSession();
        made += count;
        count = 0;
        int end = Math.min(BLOCK_ROWS, rows - made);
        for (now = openNanos; made == 0 && count < books.size(); ) {
            symbol = count;
            write('R', 'N', 0, 0, 0);
        }
        while (count < end) {
            long offset = (long) ((made + count + random.nextDouble()) / rows * Market.SESSION_NANOS);
            now = openNanos + Math.min(Market.SESSION_NANOS - 1, offset);
            symbol = market.symbolAt(random.nextDouble());
            nextEvent(books.get(symbol), end - count >= FILL_ROWS);
        }
        return count > 0;
    }

    /** The current block as a batch. */
    public Batch fill(TickColumns columns) {
        Batch batch = columns.begin(nanos, symbols, count);
        columns.names("action", codes, actions);
        columns.names("side", codes, sides);
        columns.prices("price", cents);
        columns.ints("size", sizes);
        columns.longs("order_id", ids);
        return batch;
    }

    private void nextEvent(RestingOrders book, boolean roomForFill) {
        Order first = roomForFill && random.nextDouble() < FILL_SHARE ? book.first(random.nextBoolean()) : null;
        if (first != null) {
            int size = Math.min(first.size, Trades.size(random));
            write('T', first.bid ? 'A' : 'B', first.cents, size, 0);
            write('F', first, size);
            reduce(book, first, size);
            return;
        }
        boolean deep = random.nextDouble() < DEEP_SHARE;
        List<Order> placed = book.placed(deep);
        // The more orders rest, the likelier it is that one of them is drawn, and not a new one.
        int drawn = random.nextInt(2 * (deep ? DEEP_ORDERS : NEAR_ORDERS));
        if (drawn >= placed.size()) {
            place('A', book, new Order(++lastId, random.nextBoolean(), deep));
            return;
        }
        Order order = placed.get(drawn);
        if (random.nextDouble() < MODIFY_SHARE) {
            modify(book, order);
        } else {
            reduce(book, order, random.nextDouble() < PARTIAL_SHARE ? 1 + random.nextInt(order.size) : order.size);
        }
    }

    private void place(char action, RestingOrders book, Order order) {
        double away = Trades.exponential(random);
        // A sum of two draws is seldom small, so deep orders do not wall the best prices in.
        double centsOff =
                order.deep ? (away + Trades.exponential(random)) / 2 * MEAN_DEEP_CENTS : away * MEAN_NEAR_CENTS;
        int distance = 1 + (int) centsOff;
        long price = book.centsAway(order.bid, distance);
        // The same price with no greater size would keep the order's place in its queue.
        order.size = Trades.size(random) + (price == order.cents ? order.size : 0);
        order.cents = price;
        book.add(order);
        write(action, order, order.size);
    }

    private void modify(RestingOrders book, Order order) {
        if (order.size > 1 && random.nextBoolean()) {
            order.size = random.nextInt(1, order.size);
            write('M', order, order.size);
        } else {
            book.remove(order);
            place('M', book, order);
        }
    }

    private void reduce(RestingOrders book, Order order, int size) {
        write('C', order, size);
        order.size -= size;
        if (order.size == 0) {
            book.remove(order);
        }
    }

    private void write(char action, Order order, int size) {
        write(action, order.bid ? 'B' : 'A', order.cents, size, order.id);
    }

    private void write(char action, char side, long price, int size, long id) {
        nanos[count] = now;
        symbols[count] = symbol;
        actions[count] = CODES.indexOf(action);
        sides[count] = CODES.indexOf(side);
        cents[count] = price;
        sizes[count] = size;
        ids[count++] = id;
    }
}
