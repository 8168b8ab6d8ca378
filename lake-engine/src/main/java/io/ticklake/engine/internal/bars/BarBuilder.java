package io.ticklake.engine.internal.bars;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.BarSpec.Measure;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds ticks to their series' open bars. Each series' ticks must come in replay order; series may mix in any way. */
final class BarBuilder implements AutoCloseable {
    /** Ten sizes of 0.1 add up to a little less than 1, and still fill a bar. */
    private static final double FULL = 1 - 1e-13;

    private final MakeBars plan;
    private final BarSpec spec;
    private final boolean timed;
    private final RowOrder order;
    private final BarGrid grid;
    private final ColumnView price;
    private final ColumnView size;
    private final ColumnView tradeFlag;
    private final @Nullable Midpoints midpoints;
    private final @Nullable ShorterBars shorter;
    private final Aggregator[] aggregators;
    private final SeriesIds series;
    private final SeriesLookup lookup;
    private final SeriesMemory memory;
    private final List<OpenBar> bars = new ArrayList<>();
    private final TickBlock block = new TickBlock();
    private ClosedBars closed;
    private OpenBar[] barOfEntry = {};
    private long latest = Long.MIN_VALUE;

    BarBuilder(MakeBars plan, Grant grant) {
        RowType rows = plan.input().type();
        BarInputs columns = plan.columns();
        this.plan = plan;
        this.spec = plan.spec();
        this.timed = spec.measure().isTimed();
        this.order = rows.order();
        this.grid = plan.newGrid();
        this.price = ColumnView.of(rows.schema(), columns.price());
        this.size = ColumnView.of(rows.schema(), columns.size());
        this.tradeFlag = ColumnView.of(rows.schema(), columns.tradeFlag());
        this.series = new SeriesIds(rows);
        this.lookup = new SeriesLookup(series);
        this.memory = new SeriesMemory(grant, series, "Making bars");
        this.midpoints = spec.isMidpoint() ? new Midpoints(rows, columns.quote(), grid) : null;
        this.shorter = columns.ofBars() ? new ShorterBars(rows, columns, series) : null;
        this.aggregators = spec.aggregates().stream()
                .map(each -> new Aggregator(each, rows.schema()))
                .toArray(Aggregator[]::new);
        this.closed = new ClosedBars(plan, aggregators);
    }

    SeriesIds series() {
        return series;
    }

    int closedCount() {
        return closed.size();
    }

    ClosedBars newClosedBars() {
        return new ClosedBars(plan, aggregators);
    }

    /** Gives away the bars that have closed, and collects the next in the place of some that are no longer needed. */
    ClosedBars exchangeClosed(ClosedBars used) {
        ClosedBars finished = closed;
        used.clear();
        closed = used;
        return finished;
    }

    /** Whether a batch in no order of time could close more than so many bars at once. */
    boolean mightCloseMoreThan(int maxBars, Batch ticks) {
        if (ticks.size() <= maxBars) {
            return false;
        } else if (!timed || shorter != null || (series.size() == 0 && !series.isSymbolAlone())) {
            return true;
        }
        long[] times = ticks.longs(order.time()).values();
        long first = times[0];
        long last = first;
        for (int row = 1, rows = ticks.size(); row < rows; row++) {
            if (times[row] > last) {
                last = times[row];
            } else if (times[row] < first) {
                first = times[row];
            }
        }
        int seriesCount =
                Math.max(ticks.bytes(order.symbol()).pool().size(), series.isSymbolAlone() ? 0 : series.size());
        return (double) grid.barsBetween(first, last) * seriesCount > maxBars;
    }

    /** Points the builder at a batch of ticks. */
    void show(Batch ticks) {
        lookup.show(ticks);
        memory.require(
                OpenBar.BYTES + (long) Aggregator.BYTES_PER_SERIES * aggregators.length,
                lookup.heldBytes()
                        + series.heldBytes()
                        + Arrays.stream(aggregators)
                                .mapToLong(Aggregator::textBytes)
                                .sum());
        while (bars.size() < series.size()) {
            bars.add(new OpenBar(bars.size()));
        }
        barOfEntry = Arrays.stream(lookup.seriesOfEntry()).mapToObj(bars::get).toArray(OpenBar[]::new);
        block.times = ticks.longs(order.time()).values();
        block.entries = lookup.entries();
        Stream.of(price, size, tradeFlag).forEach(view -> view.show(ticks));
        Arrays.stream(aggregators).forEach(aggregator -> aggregator.show(ticks, series.size()));
        if (midpoints != null) {
            midpoints.show(ticks);
        } else if (shorter != null) {
            shorter.show(ticks);
        }
    }

    /** Adds a range of the shown ticks. */
    void add(int from, int to) {
        if (shorter != null) {
            addShorterBars(shorter, from, to);
            return;
        }
        boolean plain = timed && midpoints == null && !price.mightHaveNulls();
        for (int first = from; first < to; first += TickBlock.MAX_ROWS) {
            int end = Math.min(to, first + TickBlock.MAX_ROWS);
            block.load(price, size, first, end);
            if (!plain
                    || !price.areFiniteAndUnsigned(first, end)
                    || !size.areFiniteAndUnsigned(first, end)
                    || !allAreTrades(first, end)) {
                addChecking(first, end);
            } else if (series.isSymbolAlone()) {
                addRuns(first, end);
            } else {
                addMixed(first, end);
            }
        }
    }

    /** Closes the bars of time that no tick after the latest can belong to. */
    void closeFinished() {
        for (OpenBar bar : bars) {
            if (bar.rows > 0 && timed && bar.end - 1 <= latest) {
                closed.take(bar);
            }
        }
    }

    /**
     * Closes the bars that end before a watermark, up to which all ticks have been added. One that is short of its ticks, volume or
     * value is known to be the last only when the range or the data ends.
     */
    void closeBefore(Watermark watermark) {
        ColumnType unit = plan.type().timeColumn().type();
        boolean hasEnded = watermark.hasPassed(plan.cut().endIn(unit), unit);
        long dataEnd = plan.cut().hasEnd() ? plan.cut().endIn(order.timeType()) : Times.plusClamped(latest, 1);
        for (OpenBar bar : bars) {
            if (bar.rows > 0 && (hasEnded || (timed && watermark.hasPassed(bar.end, unit)))) {
                bar.end = timed ? bar.end : dataEnd;
                closed.take(bar);
            }
        }
    }

    @Override
    public void close() {
        memory.close();
    }

    /** Adds a block in runs: all neighbours that belong to one bar at once. */
    private void addRuns(int first, int end) {
        long[] times = block.times;
        for (int row = first; row < end; ) {
            OpenBar bar = barOfEntry[block.entries[row]];
            row = holds(bar, times[row]) ? addRun(bar, row, end) : row + 1;
            latest = Math.max(latest, times[row - 1]);
        }
    }

    /** Adds a block a tick at a time, since a symbol's venues take turns. */
    private void addMixed(int first, int end) {
        long[] times = block.times;
        int[] entries = block.entries;
        long last = latest;
        for (int row = first; row < end; row++) {
            OpenBar bar = barOfEntry[entries[row]];
            last = Math.max(last, times[row]);
            if (holds(bar, times[row])) {
                bar.add(block.price(row), block.size(row));
                aggregate(bar, row, row + 1);
            }
        }
        latest = last;
    }

    /** Adds a block whose rows may be quotes, may have odd prices and sizes, or may fill a bar. */
    private void addChecking(int first, int end) {
        for (int row = first; row < end; row++) {
            OpenBar bar = barOfEntry[block.entries[row]];
            long time = block.times[row];
            latest = Math.max(latest, time);
            if (!isTrade(row)) {
                continue;
            }
            double tickPrice = midpoints != null
                    ? midpoints.update(bar, row, time)
                    : price.isNull(row) ? Double.NaN : block.price(row);
            if (Double.isFinite(tickPrice) && (timed ? holds(bar, time) : !spec.hasClosures() || grid.isOpenAt(time))) {
                double tickSize = checkedSize(block.size(row), bar, time);
                bar.add(tickPrice, tickSize);
                aggregate(bar, row, row + 1);
                if (!timed) {
                    bar.turnover += Math.abs(tickPrice) * tickSize;
                    closeIfFull(bar, time);
                }
            }
        }
    }

    /** Bars come in order of their end, so none that is still to come belongs to a bar that ends by then. */
    private void addShorterBars(ShorterBars rows, int from, int to) {
        for (int row = from; row < to; row++) {
            OpenBar bar = barOfEntry[block.entries[row]];
            long start = rows.start(row);
            latest = Math.max(latest, rows.end(row) - 1);
            if (!isTrade(row) || !rows.hasTrades(row)) {
                continue;
            }
            // One that starts before the open bar ends within it or later, and so crosses an edge.
            if (bar.rows > 0 && start < bar.start) {
                rows.requireEndsBy(bar.start, bar, row);
            }
            long end = rows.end(row);
            if (holds(bar, start)) {
                boolean spans = end >= bar.openUntil && grid.letsSpanClosures(start, end);
                rows.requireEndsBy(spans ? bar.end : bar.openUntil, bar, row);
                rows.addTo(bar, row);
                aggregate(bar, row, row + 1);
            } else {
                rows.requireEndsBy(grid.firstOpen(start, Times.plusClamped(end, 1)), bar, row);
            }
        }
    }

    private int addRun(OpenBar bar, int from, int to) {
        int end = bar.addRun(block, from, to);
        aggregate(bar, from, end);
        return end;
    }

    private void aggregate(OpenBar bar, int from, int to) {
        for (Aggregator aggregator : aggregators) {
            aggregator.add(bar.series, from, to);
        }
    }

    private double checkedSize(double tickSize, OpenBar bar, long time) {
        if (tickSize < 0 || tickSize == Double.POSITIVE_INFINITY) {
            String column = plan.columns().size();
            throw new InvalidInputException(
                    "The tick of " + series.nameOf(bar.series) + " at " + Times.toInstant(time, order.timeType())
                            + " has the size " + tickSize
                            + ", which no volume can hold. If the sign gives the side, use Bars.size(\"abs("
                            + column + ")\") or --size 'abs(" + column + ")'; otherwise leave it out with a filter");
        }
        return Double.isNaN(tickSize) ? 0 : tickSize;
    }

    private boolean isTrade(int row) {
        return tradeFlag.isNull(row) || tradeFlag.asDouble(row) != 0;
    }

    private boolean allAreTrades(int first, int end) {
        for (int row = first; tradeFlag.isPresent() && row < end; row++) {
            if (!isTrade(row)) {
                return false;
            }
        }
        return true;
    }

    /** Moves a series' bar of time on, if need be, so that it holds a time; false if the market is closed then. */
    private boolean holds(OpenBar bar, long time) {
        return (bar.rows > 0 && time < bar.openUntil) || moveOn(bar, time);
    }

    private boolean moveOn(OpenBar bar, long time) {
        if (bar.rows > 0 && time >= bar.end) {
            closed.take(bar);
        }
        if (!grid.moveTo(time)) {
            return false;
        }
        bar.start = grid.start;
        bar.end = grid.end;
        bar.openUntil = grid.openUntil;
        return true;
    }

    private void closeIfFull(OpenBar bar, long time) {
        bar.start = bar.rows == 1 ? time : bar.start;
        double filled = spec.measure() == Measure.TICKS
                ? (double) bar.rows
                : spec.measure() == Measure.VOLUME ? bar.volume : bar.turnover;
        if (filled >= spec.amount() * FULL) {
            bar.end = Times.plusClamped(time, 1);
            closed.take(bar);
        }
    }
}
