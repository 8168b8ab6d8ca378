package io.ticklake.examples;

import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.ta4j.core.BarSeries;
import org.ta4j.core.BaseBarSeriesBuilder;
import org.ta4j.core.BaseStrategy;
import org.ta4j.core.TradingRecord;
import org.ta4j.core.backtest.BarSeriesManager;
import org.ta4j.core.indicators.SMAIndicator;
import org.ta4j.core.indicators.helpers.ClosePriceIndicator;
import org.ta4j.core.rules.CrossedDownIndicatorRule;
import org.ta4j.core.rules.CrossedUpIndicatorRule;

/** Feeds TickLake's bars to a strategy written with the ta4j library. */
public final class Ta4jStrategy {
    private Ta4jStrategy() {}

    public static BarSeries series(Scan trades, String symbol, Duration length) {
        BarSeries series = new BaseBarSeriesBuilder().withName(symbol).build();
        try (TickCursor bars = trades.symbols(symbol).bars(Bars.every(length)).replay()) {
            TickCursor.DoubleField open = bars.doubleField("open");
            TickCursor.DoubleField high = bars.doubleField("high");
            TickCursor.DoubleField low = bars.doubleField("low");
            TickCursor.DoubleField close = bars.doubleField("close");
            TickCursor.DoubleField volume = bars.doubleField("volume");
            while (bars.next()) {
                // A bar's time in a replay is its end, which is also how ta4j names it.
                ZonedDateTime end = Instant.ofEpochSecond(0, bars.timeNanos()).atZone(ZoneOffset.UTC);
                series.addBar(length, end, open.get(), high.get(), low.get(), close.get(), volume.get());
            }
        }
        return series;
    }

    public static TradingRecord crossover(BarSeries series) {
        SMAIndicator fast = new SMAIndicator(new ClosePriceIndicator(series), 5);
        SMAIndicator slow = new SMAIndicator(new ClosePriceIndicator(series), 20);
        return new BarSeriesManager(series)
                .run(new BaseStrategy(
                        new CrossedUpIndicatorRule(fast, slow), new CrossedDownIndicatorRule(fast, slow)));
    }

    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0])) {
            Scan trades = lake.table(args[1]).scan();
            BarSeries series = series(trades, trades.distinctSymbols().get(0), Duration.ofMinutes(5));
            System.out.println(series.getName() + ": " + series.getBarCount() + " bars, "
                    + crossover(series).getPositionCount() + " round trips");
        }
    }
}
