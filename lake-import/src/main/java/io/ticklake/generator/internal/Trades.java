package io.ticklake.generator.internal;

import io.ticklake.internal.batch.Batch;
import java.util.SplittableRandom;

/**
 * One session's trades in time order, a block at a time. Each price is a Brownian bridge from the symbol's open to its
 * next open, so sessions join up although they are made apart.
 */
public final class Trades {
    static final int BLOCK_ROWS = 8192;

    /** An exponential number times this, rounded down, is geometric with p = 0.02. */
    private static final double SIZE_SCALE = -1 / StrictMath.log(0.98);
    /** Twenty equal chances, shared 30/20/15/15/20% among the venues. */
    private static final int[] VENUE_BY_CHANCE = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4};

    final long[] nanos = new long[BLOCK_ROWS];
    final int[] symbols = new int[BLOCK_ROWS];
    final long[] cents = new long[BLOCK_ROWS];
    int count;

    private final int[] sizes = new int[BLOCK_ROWS];
    private final int[] sides = new int[BLOCK_ROWS];
    private final int[] venues = new int[BLOCK_ROWS];
    /** The part of the session that has passed at each trade. */
    private final double[] elapsed = new double[BLOCK_ROWS];

    private final Market market;
    private final SplittableRandom random;
    private final long openNanos;
    private final double[] price;
    private final double[] close;
    private final double[] pricedAt;
    private int made;

    public Trades(Market market, int session) {
        this.market = market;
        this.random = market.random(Market.Draws.TRADES, session);
        this.openNanos = market.openNanos(session);
        this.price = market.openingCents(session);
        this.close = market.openingCents(session + 1);
        this.pricedAt = new double[price.length];
    }

    /** Makes the next block; false when the session is over. */
    public boolean nextBlock() {
        count = Math.min(BLOCK_ROWS, market.shape.eventsPerSession() - made);
        drawTimes();
        for (int i = 0; i < count; i++) {
            symbols[i] = market.symbolAt(random.nextDouble());
            cents[i] = Math.max(1, Math.round(walk(symbols[i], elapsed[i])));
            sizes[i] = size(random);
            int chance = random.nextInt(2 * VENUE_BY_CHANCE.length);
            sides[i] = (chance & 1) * 2 - 1;
            venues[i] = VENUE_BY_CHANCE[chance >> 1];
        }
        made += count;
        return count > 0;
    }

    /** The current block as a batch. */
    public Batch fill(TickColumns columns) {
        Batch batch = columns.begin(nanos, symbols, count);
        columns.prices("price", cents);
        columns.ints("size", sizes);
        columns.ints("side", sides);
        columns.venues(venues);
        return batch;
    }

    static int size(SplittableRandom random) {
        return 1 + (int) (exponential(random) * SIZE_SCALE);
    }

    /** Exponential gaps, stretched to fill the block's share of the session, are sorted uniform times. */
    private void drawTimes() {
        boolean ties = market.shape.nanosWithTies();
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += ties && random.nextInt(5) == 0 ? 0 : exponential(random);
            elapsed[i] = sum;
        }
        double stretch = count / (sum + exponential(random));
        for (int i = 0; i < count; i++) {
            elapsed[i] = (made + elapsed[i] * stretch) / market.shape.eventsPerSession();
            long offset = Math.min(Market.SESSION_NANOS - 1, (long) (elapsed[i] * Market.SESSION_NANOS));
            nanos[i] = openNanos + (ties ? offset : offset - offset % 1000);
        }
    }

    private double walk(int symbol, double now) {
        double step = now - pricedAt[symbol];
        double share = step / (1 - pricedAt[symbol]);
        double noise = Market.DAILY_VOLATILITY * Math.sqrt(step * (1 - share)) * random.nextGaussian();
        pricedAt[symbol] = now;
        price[symbol] += (close[symbol] - price[symbol]) * share + price[symbol] * noise;
        return price[symbol];
    }

    static double exponential(SplittableRandom random) {
        return -Math.log(1 - random.nextDouble());
    }
}
