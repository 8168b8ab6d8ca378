package io.ticklake.examples;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import java.util.ArrayList;
import java.util.List;

/** Holds one share of each symbol while its fast moving average, over ticks, is above its slow one. */
public final class MovingAverage {
    /** The profit includes what is still held, at its last price. */
    public record Result(double profit, long trades) {}

    private static final class Position {
        double fast;
        double slow;
        double lastPrice;
        boolean held;

        Position(double firstPrice) {
            fast = firstPrice;
            slow = firstPrice;
        }
    }

    private MovingAverage() {}

    public static Result backtest(Scan trades, int fastTicks, int slowTicks) {
        List<Position> positions = new ArrayList<>();
        double profit = 0;
        long tradeCount = 0;
        try (TickCursor ticks = trades.select("price").replay()) {
            TickCursor.DoubleField priceField = ticks.doubleField("price");
            while (ticks.next()) {
                double price = priceField.get();
                // Symbol ids count up by first appearance, so a list serves where a map would be usual.
                if (ticks.symbolId() == positions.size()) {
                    positions.add(new Position(price));
                }
                Position position = positions.get(ticks.symbolId());
                profit += position.held ? price - position.lastPrice : 0;
                position.lastPrice = price;
                position.fast += (price - position.fast) * 2 / (fastTicks + 1);
                position.slow += (price - position.slow) * 2 / (slowTicks + 1);
                if (position.held != position.fast > position.slow) {
                    position.held = !position.held;
                    tradeCount++;
                }
            }
        }
        return new Result(profit, tradeCount);
    }

    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0])) {
            System.out.println(backtest(lake.table(args[1]).scan(), 20, 100));
        }
    }
}
