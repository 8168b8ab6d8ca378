package io.ticklake.examples;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.market.Actions;

/**
 * Holds a stock with a trailing stop, in three ways. On raw prices a split looks like a crash, and stops the strategy out. It
 * does not if the prices are adjusted, or if the strategy is told of the split as an event.
 */
public final class AcrossASplit {
    /** It sells once the holding has lost this share of its highest value. */
    private static final double STOP = 0.25;

    private AcrossASplit() {}

    /** Buys at the first price, and returns the gain as a fraction. Adjusted rows need no more than this. */
    public static double hold(TickSource oneSymbol) {
        try (TickCursor ticks = oneSymbol.replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            Position position = new Position();
            while (position.isOpen() && ticks.next()) {
                position.mark(price.get());
            }
            return position.gain();
        }
    }

    /** The same on raw prices, as a broker would see it: a split gives more shares, and a dividend cash. */
    public static double holdWithEvents(TickSource oneSymbol, TickSource itsActions) {
        try (TickCursor events = Replay.of(itsActions, oneSymbol).open()) {
            TickCursor.DoubleField price = events.doubleField("price");
            TickCursor.DoubleField split = events.doubleField("split");
            TickCursor.DoubleField dividend = events.doubleField("dividend");
            Position position = new Position();
            while (position.isOpen() && events.next()) {
                if (events.source() == 1) {
                    position.mark(price.get());
                } else {
                    position.cash += dividend.isNull() ? 0 : position.shares * dividend.get();
                    position.shares *= split.isNull() ? 1 : split.get();
                }
            }
            return position.gain();
        }
    }

    /** What one unit of money has become. It holds no shares before the first price. */
    private static final class Position {
        double shares;
        double cash;
        private double value = 1;
        private double highest = 1;

        void mark(double price) {
            shares = shares == 0 ? 1 / price : shares;
            value = cash + shares * price;
            highest = Math.max(highest, value);
        }

        boolean isOpen() {
            return value > highest * (1 - STOP);
        }

        double gain() {
            return value - 1;
        }
    }

    /** The arguments are a lake, its table of trades, its table of actions, and a symbol. */
    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0])) {
            Scan trades = lake.table(args[1]).scan().symbols(args[3]);
            Scan actions = lake.table(args[2]).scan();
            System.out.println("Raw prices: " + hold(trades));
            System.out.println("Adjusted prices: " + hold(Actions.of(actions).adjust(trades)));
            System.out.println("Raw prices with events: " + holdWithEvents(trades, actions.symbols(args[3])));
        }
    }
}
