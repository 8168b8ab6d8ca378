package io.ticklake.examples;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Each symbol's sum of squared log returns from tick to tick, in memory that does not grow with the ticks. */
public final class RealisedVariance {
    private RealisedVariance() {}

    public static Map<String, Double> bySymbol(Scan trades) {
        double[] lastPrices = new double[0];
        double[] sums = new double[0];
        try (TickCursor ticks = trades.select("price").replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            while (ticks.next()) {
                int symbol = ticks.symbolId();
                if (symbol == sums.length) {
                    lastPrices = Arrays.copyOf(lastPrices, 2 * symbol + 1);
                    sums = Arrays.copyOf(sums, 2 * symbol + 1);
                }
                double logReturn = lastPrices[symbol] == 0 ? 0 : Math.log(price.get() / lastPrices[symbol]);
                sums[symbol] += logReturn * logReturn;
                lastPrices[symbol] = price.get();
            }
            Map<String, Double> variances = new TreeMap<>();
            for (int symbol = 0; symbol < ticks.symbolCount(); symbol++) {
                variances.put(ticks.symbol(symbol), sums[symbol]);
            }
            return variances;
        }
    }

    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0])) {
            bySymbol(lake.table(args[1]).scan())
                    .forEach((symbol, variance) -> System.out.println(symbol + " " + variance));
        }
    }
}
