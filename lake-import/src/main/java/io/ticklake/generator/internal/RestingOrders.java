package io.ticklake.generator.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The orders that rest in one generated symbol's book: by price and arrival, and in two lists to draw from. */
final class RestingOrders {
    /** Its price may change only while it does not rest. */
    static final class Order {
        final long id;
        final boolean bid;

        /** Whether it was placed far from the best price. */
        final boolean deep;

        long cents;
        int size;
        private int index;

        Order(long id, boolean bid, boolean deep) {
            this.id = id;
            this.bid = bid;
            this.deep = deep;
        }
    }

    private final NavigableMap<Long, Set<Order>> bids = new TreeMap<>(Comparator.reverseOrder());
    private final NavigableMap<Long, Set<Order>> asks = new TreeMap<>();
    private final List<Order> nearOrders = new ArrayList<>();
    private final List<Order> deepOrders = new ArrayList<>();
    private final long openingCents;

    RestingOrders(long openingCents) {
        this.openingCents = openingCents;
    }

    /** The orders that were placed far from the best price, or the others. */
    List<Order> placed(boolean deep) {
        return deep ? deepOrders : nearOrders;
    }

    /** The order that a side fills next. */
    @Nullable
    Order first(boolean bid) {
        return side(bid).isEmpty()
                ? null
                : side(bid).firstEntry().getValue().iterator().next();
    }

    /** The price that lies so far from the other side's best. It never crosses that, and is at least a cent. */
    long centsAway(boolean bid, int distance) {
        long opposite = side(!bid).isEmpty() ? openingCents : side(!bid).firstKey();
        return bid ? Math.max(1, opposite - distance) : opposite + distance;
    }

    void add(Order order) {
        side(order.bid)
                .computeIfAbsent(order.cents, cents -> new LinkedHashSet<>())
                .add(order);
        order.index = placed(order.deep).size();
        placed(order.deep).add(order);
    }

    void remove(Order order) {
        Set<Order> queue = requireNonNull(side(order.bid).get(order.cents));
        queue.remove(order);
        if (queue.isEmpty()) {
            side(order.bid).remove(order.cents);
        }
        List<Order> list = placed(order.deep);
        Order last = list.get(list.size() - 1);
        last.index = order.index;
        list.set(last.index, last);
        list.remove(list.size() - 1);
    }

    private NavigableMap<Long, Set<Order>> side(boolean bid) {
        return bid ? bids : asks;
    }
}
