package io.ticklake.market.internal.check;

import io.ticklake.engine.internal.quotes.SideReader;
import java.time.Duration;

/**
 * Fails a bid that is above its ask. A row that gives both sides fails at once. A one-sided feed moves a quote in steps, between
 * which even sound quotes cross. So there a crossing fails, once, if it outlasts its instant and is long or deep.
 */
final class CrossedQuotes extends Rule {
    /** The share of the ask by which a bid may briefly exceed it. */
    private static final double SHALLOW = 0.005;

    private static final int QUOTE_BYTES = 72;
    private static final long NEVER = Long.MIN_VALUE;

    private final Prices prices;
    private final long limit;
    private final SideReader bids;
    private final SideReader asks;
    private final PerSeries<Quote> quotes = new PerSeries<>(Quote::new);

    private final class Quote {
        private final int series;
        private double bid = Double.NaN;
        private double ask = Double.NaN;
        private long time = NEVER;
        private int day;
        private long crossedSince = NEVER;
        private boolean counted;

        Quote(int series) {
            this.series = series;
        }

        void update(int row) {
            long now = rows.time(row);
            if (rows.dayOf(now) != day) {
                endDay();
                day = rows.dayOf(now);
            } else if (now != time) {
                judge(now);
            }
            time = now;
            boolean givesBid = bids.isQuoted(row);
            boolean givesAsk = asks.isQuoted(row);
            bid = givesBid ? bids.priceAt(row) : bid;
            ask = givesAsk ? asks.priceAt(row) : ask;
            if (givesBid && givesAsk) {
                crossedSince = NEVER;
                counted = bid > ask;
                if (counted) {
                    failures.add(series, now);
                }
            }
        }

        /** A quote that is left crossed fails, and says nothing of the next date's. */
        void endDay() {
            judge(Long.MAX_VALUE);
            bid = Double.NaN;
            ask = Double.NaN;
            crossedSince = NEVER;
            counted = false;
        }

        /** Judges the quote as it stood from its last instant until then. */
        private void judge(long until) {
            boolean crossed = bid > ask;
            crossedSince = !crossed ? NEVER : crossedSince == NEVER ? time : crossedSince;
            counted &= crossed;
            if (crossed && !counted && (until - limit > crossedSince || bid - ask > SHALLOW * Math.abs(ask))) {
                failures.add(series, crossedSince);
                counted = true;
            }
        }
    }

    CrossedQuotes(CheckedRows rows, Prices prices, Duration crossedAfter) {
        super(rows);
        this.prices = prices;
        this.limit = rows.unitsOf(crossedAfter);
        this.bids = new SideReader(rows.type, prices.sides().get(0));
        this.asks = new SideReader(rows.type, prices.sides().get(1));
    }

    @Override
    String describe() {
        return prices.sides().get(0).price() + " is above "
                + prices.sides().get(1).price();
    }

    @Override
    void check() {
        bids.show(rows.batch());
        asks.show(rows.batch());
        int size = rows.batch().size();
        for (int row = 0; row < size; row++) {
            quotes.of(rows.seriesOf(row)).update(row);
        }
    }

    @Override
    void finish(Runnable charge) {
        quotes.all().forEach(Quote::endDay);
    }

    @Override
    long bytesPerSeries() {
        return QUOTE_BYTES;
    }
}
