package io.ticklake.bench.speed;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The usual order book: a hash map of orders, and for each side a tree of levels with their queues. */
final class PlainBook {
    private final Map<Long, Order> orders = new HashMap<>();
    private final TreeMap<Double, Level> bids = new TreeMap<>();
    private final TreeMap<Double, Level> asks = new TreeMap<>();

    private static final class Level {
        final Set<Order> queue = new LinkedHashSet<>();
        final boolean isBid;
        final double price;
        long size;

        Level(boolean isBid, double price) {
            this.isBid = isBid;
            this.price = price;
        }
    }

    private static final class Order {
        final Level level;
        long size;

        Order(Level level, long size) {
            this.level = level;
            this.size = size;
        }
    }

    /** Takes an event with Databento's letter for its action. */
    void apply(char action, long id, boolean isBid, double price, long size) {
        Order order = action == 'C' || action == 'M' ? orders.get(id) : null;
        if (action == 'R') {
            orders.clear();
            bids.clear();
            asks.clear();
        } else if (action == 'A') {
            add(id, isBid, price, size);
        } else if (order != null && action == 'C') {
            shrink(id, order, order.size - size);
        } else if (order != null && order.level.price == price && size <= order.size) {
            shrink(id, order, size);
        } else if (order != null) {
            shrink(id, order, 0);
            add(id, isBid, price, size);
        }
    }

    double bestBid() {
        return bids.isEmpty() ? Double.NaN : bids.lastKey();
    }

    double bestAsk() {
        return asks.isEmpty() ? Double.NaN : asks.firstKey();
    }

    private void add(long id, boolean isBid, double price, long size) {
        Level level = (isBid ? bids : asks).computeIfAbsent(price, key -> new Level(isBid, key));
        Order order = new Order(level, size);
        level.queue.add(order);
        level.size += size;
        orders.put(id, order);
    }

    private void shrink(long id, Order order, long remaining) {
        Level level = order.level;
        level.size -= order.size - remaining;
        order.size = remaining;
        if (remaining == 0) {
            orders.remove(id);
            level.queue.remove(order);
        }
        if (level.size == 0) {
            (level.isBid ? bids : asks).remove(level.price);
        }
    }
}
