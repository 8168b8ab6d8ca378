package io.ticklake.market.internal.check;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fails a price that is far from the median of the five around it, in its column and series. A jump to a new level moves the
 * median along, so only one or two prices that stand apart fail. The first and last prices go by the first and last five.
 */
final class Outliers extends Rule {
    private static final int WINDOW = 5;
    private static final int WINDOW_BYTES = 160;
    private static final double TICK_PERCENT = 10;
    private static final double BAR_PERCENT = 50;

    /** The time of a price that is only there to be compared with. */
    private static final long RECALLED = Long.MIN_VALUE;

    private final List<Track> tracks;

    /** A column, and the latest prices of each series in it. */
    private record Track(Prices.Reader column, double percent, PerSeries<Window> windows) {}

    /** A ring of the latest prices. */
    private final class Window {
        private final int series;
        private final double factor;
        private final double[] prices = new double[WINDOW];
        private final long[] times = new long[WINDOW];
        private int size;

        /** The slot of the next price, which in a full ring is that of the oldest. */
        private int next;

        Window(int series, double percent) {
            this.series = series;
            this.factor = 1 + percent / 100;
        }

        void add(double price, long time) {
            prices[next] = price;
            times[next] = time;
            next = slot(1);
            if (size == WINDOW) {
                judge(slot(WINDOW / 2));
            } else if (++size == WINDOW) {
                judgeAll(0, WINDOW / 2 + 1);
            }
        }

        void finish() {
            if (size == WINDOW) {
                judgeAll(WINDOW / 2 + 1, WINDOW);
            } else {
                judgeAll(WINDOW - size, WINDOW);
            }
        }

        private int slot(int afterNext) {
            return next + afterNext - (next + afterNext < WINDOW ? 0 : WINDOW);
        }

        private void judgeAll(int from, int to) {
            for (int i = from; i < to; i++) {
                judge(slot(i));
            }
        }

        /** A price is far above the median exactly if it is far above most prices, so nothing is sorted. */
        private void judge(int slot) {
            double price = prices[slot];
            int farBelow = 0;
            int farAbove = 0;
            for (int i = 0; i < size; i++) {
                farBelow += prices[i] * factor < price ? 1 : 0;
                farAbove += prices[i] > price * factor ? 1 : 0;
            }
            if (2 * Math.max(farBelow, farAbove) > size && times[slot] != RECALLED) {
                failures.add(series, times[slot]);
            }
        }
    }

    Outliers(CheckedRows rows, Prices prices, @Nullable Double percent) {
        super(rows);
        this.tracks = prices.readers(rows.type).stream()
                .map(column ->
                        track(column, requireNonNullElse(percent, column.isOfBars() ? BAR_PERCENT : TICK_PERCENT)))
                .toList();
    }

    @Override
    String describe() {
        return tracks.stream().map(track -> track.column.name()).collect(Collectors.joining(" or "))
                + " is more than "
                + tracks.stream()
                        .map(track -> BigDecimal.valueOf(track.percent)
                                        .stripTrailingZeros()
                                        .toPlainString() + "%")
                        .distinct()
                        .collect(Collectors.joining(" or "))
                + " from those around it";
    }

    @Override
    void check() {
        tracks.forEach(track -> add(track, false));
    }

    /** A night may bring a series just one bar. */
    @Override
    boolean recalls() {
        return rows.type.isBars();
    }

    @Override
    void recall() {
        if (recalls()) {
            tracks.forEach(track -> add(track, true));
        }
    }

    @Override
    void finish(Runnable charge) {
        tracks.forEach(track -> track.windows.all().forEach(Window::finish));
    }

    @Override
    long bytesPerSeries() {
        return (long) WINDOW_BYTES * tracks.size();
    }

    private Track track(Prices.Reader column, double percent) {
        return new Track(column, percent, new PerSeries<>(series -> new Window(series, percent)));
    }

    private void add(Track track, boolean recalled) {
        Prices.Reader column = track.column;
        column.show(rows.batch());
        int size = rows.batch().size();
        for (int row = 0; row < size; row++) {
            double price = column.hasPrice(row) ? column.priceAt(row) : Double.NaN;
            if (NonpositivePrices.isPositive(price)) {
                track.windows.of(rows.seriesOf(row)).add(price, recalled ? RECALLED : rows.time(row));
            }
        }
    }
}
