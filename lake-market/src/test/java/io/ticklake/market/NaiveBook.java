package io.ticklake.market;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A book as the manual describes it: one list of everything that rests, in order of arrival. */
final class NaiveBook {
    /** An order, or with no id the whole size of a level. */
    static final class Resting {
        final Long id;
        final boolean bid;
        final long cents;
        long size;

        Resting(Long id, Event event) {
            this.id = id;
            this.bid = event.bid();
            this.cents = event.cents();
            this.size = event.size();
        }
    }

    final List<Resting> resting = new ArrayList<>();
    boolean valid;
    boolean beganAnew;
    long unknown;

    private final boolean ofOrders;
    private final boolean daily;
    private Instant snapshotTime;
    private LocalDate date;

    NaiveBook(boolean ofOrders, boolean daily) {
        this.ofOrders = ofOrders;
        this.daily = daily;
    }

    void apply(Event event) {
        LocalDate today = LocalDate.ofInstant(event.time(), ZoneOffset.UTC);
        if (daily && !today.equals(date)) {
            resting.clear();
            valid = false;
        }
        date = today;
        valid &= !event.gap();
        if (event.action() == 'R' || (event.action() == 'S' && !event.time().equals(snapshotTime))) {
            resting.clear();
            valid = true;
            beganAnew = true;
        }
        snapshotTime = event.action() == 'S' ? event.time() : null;
        valid |= event.action() == 'S';
        Optional<Resting> order = order(event.id());
        unknown += "MCD".indexOf(event.action()) >= 0 && order.isEmpty() ? 1 : 0;
        switch (event.action()) {
            case 'A', 'L', 'S' -> put(event);
            case 'C' -> order.ifPresent(found -> found.size -= event.size());
            case 'D' -> order.ifPresent(resting::remove);
            case 'M' ->
                order.filter(found ->
                                found.bid == event.bid() && found.cents == event.cents() && found.size >= event.size())
                        .ifPresentOrElse(found -> found.size = event.size(), () -> put(event));
            case 'B' -> {
                resting.removeIf(each -> each.bid == event.bid());
                resting.add(new Resting(null, event));
            }
            default -> {}
        }
        resting.removeIf(each -> each.size <= 0);
    }

    Optional<Resting> order(long id) {
        return resting.stream().filter(each -> each.id != null && each.id == id).findFirst();
    }

    /** Best first. */
    List<Long> prices(boolean bid) {
        return resting.stream()
                .filter(each -> each.bid == bid)
                .map(each -> each.cents)
                .distinct()
                .sorted(bid ? Comparator.reverseOrder() : Comparator.naturalOrder())
                .toList();
    }

    List<Resting> queue(boolean bid, long cents) {
        return resting.stream()
                .filter(each -> each.bid == bid && each.cents == cents)
                .toList();
    }

    /** Whether it is valid, and then price, size and orders of each level's bid and ask, as doubles. */
    List<Object> top(int depth) {
        List<Object> row = new ArrayList<>(List.of(valid));
        for (int level = 0; level < depth; level++) {
            for (boolean bid : List.of(true, false)) {
                List<Long> prices = prices(bid);
                List<Resting> queue = level < prices.size() ? queue(bid, prices.get(level)) : List.of();
                long orders = queue.stream().filter(each -> each.id != null).count();
                row.add(queue.isEmpty() ? null : (Object) (prices.get(level) / 100.0));
                row.add(queue.isEmpty() ? null : (Object) sizeOf(queue));
                row.add(orders == 0 ? null : (Object) (double) orders);
            }
        }
        return row;
    }

    static double sizeOf(List<Resting> queue) {
        return queue.stream().mapToLong(each -> each.size).sum();
    }

    private void put(Event event) {
        if (ofOrders) {
            order(event.id()).ifPresent(resting::remove);
        } else {
            resting.removeAll(queue(event.bid(), event.cents()));
        }
        resting.add(new Resting(ofOrders ? Long.valueOf(event.id()) : null, event));
    }
}
