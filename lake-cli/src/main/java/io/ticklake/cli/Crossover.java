package io.ticklake.cli;

import io.ticklake.TickCursor;

/**
 * The demo's strategy: in each symbol, be long while a fast moving average is above a slow one, and short otherwise. It
 * keeps its state in arrays by symbol id, and so allocates nothing per tick.
 */
final class Crossover {
    static final int FAST_TICKS = 50;
    static final int SLOW_TICKS = 200;
    static final int SHARES = 100;

    /** What a run did. */
    record Outcome(long ticks, long orders, double profit) {}

    private Crossover() {}

    static Outcome run(TickCursor ticks, String priceColumn, int symbols) {
        TickCursor.DoubleField price = ticks.doubleField(priceColumn);
        double[] fast = new double[symbols];
        double[] slow = new double[symbols];
        double[] last = new double[symbols];
        int[] position = new int[symbols];
        long count = 0;
        long orders = 0;
        double profit = 0;
        while (ticks.next()) {
            int symbol = ticks.symbolId();
            double now = price.get();
            if (last[symbol] == 0) {
                fast[symbol] = now;
                slow[symbol] = now;
            }
            profit += position[symbol] * (now - last[symbol]);
            last[symbol] = now;
            fast[symbol] += (now - fast[symbol]) * 2 / (FAST_TICKS + 1);
            slow[symbol] += (now - slow[symbol]) * 2 / (SLOW_TICKS + 1);
            int wanted = SHARES * (int) Math.signum(fast[symbol] - slow[symbol]);
            orders += wanted == position[symbol] ? 0 : 1;
            position[symbol] = wanted;
            count++;
        }
        return new Outcome(count, orders, profit);
    }
}
