package io.ticklake.examples;

import io.ticklake.Bars;
import io.ticklake.Follow;
import io.ticklake.Lake;
import io.ticklake.LiveCursor;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** One strategy, first as a backtest and then live. It signals the first trade above the high of the last minute bar. */
public final class GoingLive {
    private static final int BARS = 0;

    /** A trade that broke out. */
    public record Signal(Instant time, String symbol, double price) {}

    private GoingLive() {}

    public static Replay barsAndTrades(Scan trades) {
        return Replay.of(trades.bars(Bars.every(Duration.ofMinutes(1))), trades.select("price"));
    }

    /** It cannot tell whether its cursor replays the past or waits for the next tick. */
    public static void breakouts(TickCursor ticks, Consumer<Signal> signals) {
        TickCursor.DoubleField high = ticks.doubleField("high");
        TickCursor.DoubleField price = ticks.doubleField("price");
        Map<String, Double> highs = new HashMap<>();
        while (ticks.next()) {
            if (ticks.source() == BARS) {
                highs.put(ticks.symbol(), high.get());
            } else if (price.get() > highs.getOrDefault(ticks.symbol(), Double.POSITIVE_INFINITY)) {
                highs.remove(ticks.symbol());
                signals.accept(new Signal(Instant.EPOCH.plusNanos(ticks.timeNanos()), ticks.symbol(), price.get()));
            }
        }
    }

    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0])) {
            Replay replay = barsAndTrades(lake.table(args[1]).scan());
            try (TickCursor backtest = replay.open()) {
                breakouts(backtest, signal -> System.out.println("backtest: " + signal));
            }

            // The live run warms up on the history, and acts only on what comes from now on.
            Instant start = Instant.now();
            try (LiveCursor live =
                    replay.follow(Follow.lateness(Duration.ofSeconds(10)).idle(Duration.ofMinutes(5)))) {
                breakouts(live, signal -> {
                    if (signal.time().isAfter(start)) {
                        System.out.println("live: " + signal);
                    }
                });
            }
        }
    }
}
