package io.ticklake.examples;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import io.ticklake.market.BookCursor;
import io.ticklake.market.Books;
import io.ticklake.market.OrderBook;
import java.time.Instant;
import java.util.Optional;

/**
 * Joins the best bid, and waits until sellers have traded through all that was there before it. The events are in Databento's
 * form, where a trade (T, with the seller's side A) comes before the rows that take its orders off the book.
 */
public final class PassiveOrder {
    /** An order that was filled in full. {@code sizeAhead} is what it found in the queue. */
    public record Fill(double price, double sizeAhead, Instant placed, Instant filled) {}

    private PassiveOrder() {}

    /** Places the order at the first event of a symbol's scan that leaves a valid book with a bid. */
    public static Optional<Fill> buy(Scan oneSymbol, double quantity) {
        try (BookCursor events =
                Books.of(oneSymbol.select("action", "side", "price", "size")).replay()) {
            while (events.next()) {
                if (events.book().isValid() && events.book().bids().levels() > 0) {
                    return joinAndWait(events, quantity);
                }
            }
            return Optional.empty();
        }
    }

    private static Optional<Fill> joinAndWait(BookCursor events, double quantity) {
        TickCursor.StringField action = events.stringField("action");
        TickCursor.StringField side = events.stringField("side");
        TickCursor.DoubleField price = events.doubleField("price");
        TickCursor.DoubleField size = events.doubleField("size");

        OrderBook book = events.book();
        double limit = book.bids().price(0);
        double queued = book.bids().size(0);
        long ticket = book.ticket();
        Instant placed = now(events);
        double remaining = quantity;
        while (events.next() && book.isValid()) {
            if ("T".equals(action.get()) && "A".equals(side.get()) && price.get() <= limit) {
                remaining -= Math.max(0, size.get() - book.bids().sizeAhead(limit, ticket));
            }
            if (remaining <= 0) {
                return Optional.of(new Fill(limit, queued, placed, now(events)));
            }
        }
        return Optional.empty();
    }

    private static Instant now(TickCursor ticks) {
        return Instant.EPOCH.plusNanos(ticks.timeNanos());
    }

    /** The arguments are a lake, its table, a symbol, and the time at which to place the order. */
    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0])) {
            Scan events = lake.table(args[1]).scan().symbols(args[2]).from(Instant.parse(args[3]));
            System.out.println(buy(events, 100).map(Fill::toString).orElse("Not filled"));
        }
    }
}
