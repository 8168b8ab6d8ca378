package io.ticklake.backtest;

import io.ticklake.Scan;
import io.ticklake.TickCursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Holds one share while a fast average of a symbol's price is above a slow one, and is short one otherwise. */
final class Momentum {
    private static final double FAST = 0.1;
    private static final double SLOW = 0.01;

    /** One symbol's outcome. */
    record Result(String symbol, long ticks, long trades, double profit) implements Serializable {}

    private double fast;
    private double slow;
    private double last;
    private int position;
    private long ticks;
    private long trades;
    private double profit;

    private Momentum(double firstPrice) {
        fast = firstPrice;
        slow = firstPrice;
    }

    /** Replays a scan. Symbols do not affect each other, which is what lets a cluster share them out. */
    static List<Result> run(Scan trades) {
        List<Momentum> bySymbolId = new ArrayList<>();
        try (TickCursor ticks = trades.replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            while (ticks.next()) {
                if (ticks.symbolId() == bySymbolId.size()) {
                    bySymbolId.add(new Momentum(price.get()));
                }
                bySymbolId.get(ticks.symbolId()).onTrade(price.get());
            }
            return IntStream.range(0, bySymbolId.size())
                    .mapToObj(id -> bySymbolId.get(id).result(ticks.symbol(id)))
                    .toList();
        }
    }

    private void onTrade(double price) {
        profit += position * (price - last);
        last = price;
        fast += FAST * (price - fast);
        slow += SLOW * (price - slow);
        int wanted = fast > slow ? 1 : -1;
        trades += wanted == position ? 0 : 1;
        position = wanted;
        ticks++;
    }

    private Result result(String symbol) {
        return new Result(symbol, ticks, trades, profit);
    }
}
