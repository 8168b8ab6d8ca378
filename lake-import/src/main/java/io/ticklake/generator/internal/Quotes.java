package io.ticklake.generator.internal;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The quotes of a session: before each trade, a few that lie since its symbol's last trade and straddle its price. */
public final class Quotes {
    public static final int PER_TRADE = 5;
    public static final Schema SCHEMA = Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.required("bid", ColumnType.DOUBLE),
            Column.required("ask", ColumnType.DOUBLE),
            Column.required("bid_size", ColumnType.INT32),
            Column.required("ask_size", ColumnType.INT32));

    private static final int BLOCK_ROWS = Trades.BLOCK_ROWS * PER_TRADE;
    private static final int MAX_HALF_SPREAD_CENTS = 3;

    private final long[] nanos = new long[BLOCK_ROWS];
    private final int[] symbols = new int[BLOCK_ROWS];
    private final long[] bids = new long[BLOCK_ROWS];
    private final long[] asks = new long[BLOCK_ROWS];
    private final int[] bidSizes = new int[BLOCK_ROWS];
    private final int[] askSizes = new int[BLOCK_ROWS];

    private final SplittableRandom random;
    private final long[] lastTradeNanos;
    private final long resolutionNanos;

    public Quotes(Market market, int session) {
        this.random = market.random(Market.Draws.QUOTES, session);
        this.lastTradeNanos = new long[market.shape.symbols()];
        this.resolutionNanos = market.shape.nanosWithTies() ? 1 : 1000;
        Arrays.fill(lastTradeNanos, market.openNanos(session));
    }

    /** The quotes of the current block of trades, as a batch. */
    public Batch fill(Trades trades, TickColumns columns) {
        int row = 0;
        for (int trade = 0; trade < trades.count; trade++) {
            int symbol = trades.symbols[trade];
            long steps = (trades.nanos[trade] - lastTradeNanos[symbol]) / resolutionNanos;
            for (int i = 0; i < PER_TRADE; i++, row++) {
                nanos[row] = lastTradeNanos[symbol] + random.nextLong(Math.max(1, steps)) * resolutionNanos;
                symbols[row] = symbol;
                bids[row] = Math.max(1, trades.cents[trade] - random.nextInt(MAX_HALF_SPREAD_CENTS));
                asks[row] = trades.cents[trade] + 1 + random.nextInt(MAX_HALF_SPREAD_CENTS);
                bidSizes[row] = Trades.size(random);
                askSizes[row] = Trades.size(random);
            }
            lastTradeNanos[symbol] = trades.nanos[trade];
        }
        Batch batch = columns.begin(nanos, symbols, row);
        columns.prices("bid", bids);
        columns.prices("ask", asks);
        columns.ints("bid_size", bidSizes);
        columns.ints("ask_size", askSizes);
        return batch;
    }
}
