package io.ticklake.market.internal.check;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.engine.internal.quotes.SideReader;
import io.ticklake.internal.Durations;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Fails each stretch of a date in which a quote's prices and sizes stay the same for too long, be the feed silent or frozen.
 * Only open time counts. A calendar also tells for how long the date's last quote stood.
 */
final class StaleQuotes extends Rule {
    private static final Duration WHILE_OPEN = Duration.ofMinutes(5);

    /** Without a calendar, the quiet hours before the open and after the close are checked too. */
    private static final Duration AT_ANY_HOUR = Duration.ofHours(1);

    private static final int QUOTE_BYTES = 128;
    private static final int NO_DAY = Integer.MIN_VALUE;

    private final Duration limit;
    private final long limitUnits;
    private final SideReader bids;
    private final SideReader asks;
    private final PerSeries<Quote> quotes = new PerSeries<>(Quote::new);
    private long latestTime = Long.MIN_VALUE;

    private static final class Side {
        private double price = Double.NaN;
        private double size = Double.NaN;

        /** Returns whether the row changes it. */
        boolean update(SideReader side, int row) {
            if (!side.isQuoted(row)
                    || (Double.compare(price, side.priceAt(row)) == 0 && Double.compare(size, side.sizeAt(row)) == 0)) {
                return false;
            }
            price = side.priceAt(row);
            size = side.sizeAt(row);
            return true;
        }
    }

    private final class Quote {
        private final int series;
        private final Side bid = new Side();
        private final Side ask = new Side();
        private int day = NO_DAY;
        private long changedAt;
        private long seenAt;

        Quote(int series) {
            this.series = series;
        }

        void update(int row, long time) {
            boolean bidChanged = bid.update(bids, row);
            boolean askChanged = ask.update(asks, row);
            if (rows.dayOf(time) != day) {
                endDay();
                day = rows.dayOf(time);
                changedAt = time;
            } else if (bidChanged || askChanged) {
                judge(time);
                changedAt = time;
            }
            seenAt = time;
        }

        /** The rows may end before the market closes, so no quote stands beyond the last of them. */
        void endDay() {
            if (day != NO_DAY) {
                long nextDay = rows.timetable.startOf(LocalDate.ofEpochDay(day + 1L));
                judge(rows.calendar == null ? seenAt : Math.min(nextDay, latestTime));
            }
        }

        private void judge(long until) {
            if (until - changedAt > limitUnits && rows.timetable.openTimeBetween(changedAt, until) > limitUnits) {
                failures.add(series, changedAt);
            }
        }
    }

    StaleQuotes(CheckedRows rows, Prices prices, @Nullable Duration staleAfter) {
        super(rows);
        this.limit = requireNonNullElse(staleAfter, rows.calendar == null ? AT_ANY_HOUR : WHILE_OPEN);
        this.limitUnits = rows.unitsOf(limit);
        this.bids = new SideReader(rows.type, prices.sides().get(0));
        this.asks = new SideReader(rows.type, prices.sides().get(1));
    }

    @Override
    String describe() {
        return "the quote stays the same for more than " + Durations.spell(limit);
    }

    @Override
    void check() {
        bids.show(rows.batch());
        asks.show(rows.batch());
        int size = rows.batch().size();
        for (int row = 0; row < size; row++) {
            long time = rows.time(row);
            latestTime = Math.max(latestTime, time);
            quotes.of(rows.seriesOf(row)).update(row, time);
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
