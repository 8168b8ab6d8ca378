package io.ticklake.engine.internal.bars;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.util.stream.Stream;

/**
 * Adds rows that are bars to longer bars. A volume, value or count that a row lacks is NaN, and so is every sum
 * of it. Not thread-safe.
 */
final class ShorterBars {
    private final SeriesIds series;
    private final ColumnView open;
    private final ColumnView high;
    private final ColumnView low;
    private final ColumnView close;
    private final ColumnView volume;
    private final ColumnView vwap;
    private final ColumnView ticks;
    private final int startColumn;
    private final int endColumn;
    private final ColumnType timeType;
    private final long nanosPerStart;
    private final long nanosPerEnd;
    private long[] starts = {};
    private long[] ends = {};

    ShorterBars(RowType rows, BarInputs columns, SeriesIds series) {
        Schema schema = rows.schema();
        this.series = series;
        open = ColumnView.of(schema, "open");
        high = ColumnView.of(schema, "high");
        low = ColumnView.of(schema, "low");
        close = ColumnView.of(schema, "close");
        volume = ColumnView.of(schema, columns.size());
        vwap = ColumnView.of(schema, columns.vwap());
        ticks = ColumnView.of(schema, columns.ticks());
        startColumn = rows.order().start();
        endColumn = rows.order().time();
        timeType = schema.column(startColumn).type();
        nanosPerStart = Times.nanosPerUnit(timeType);
        nanosPerEnd = Times.nanosPerUnit(schema.column(endColumn).type());
    }

    void show(Batch rows) {
        Stream.of(open, high, low, close, volume, vwap, ticks).forEach(view -> view.show(rows));
        starts = rows.longs(startColumn).values();
        ends = rows.longs(endColumn).values();
    }

    long start(int row) {
        return starts[row];
    }

    /** A row's end in the unit of its start, rounded down. */
    long end(int row) {
        return Math.floorDiv(ends[row] * nanosPerEnd, nanosPerStart);
    }

    /** False for a time without trades: a filled gap, or a row without any price, as some vendors write it. */
    boolean hasTrades(int row) {
        return ticks.numberOrNaN(row) != 0
                && !(Double.isNaN(open.numberOrNaN(row))
                        && Double.isNaN(high.numberOrNaN(row))
                        && Double.isNaN(low.numberOrNaN(row))
                        && Double.isNaN(close.numberOrNaN(row)));
    }

    /** Refuses a row that reaches past a time at which a new bar ends or opening hours begin. */
    void requireEndsBy(long edge, OpenBar bar, int row) {
        long end = end(row);
        if (end > edge || (end == edge && end * nanosPerStart != ends[row] * nanosPerEnd)) {
            throw refusal(
                    bar,
                    row,
                    "would be split at " + Times.toInstant(edge, timeType)
                            + "; choose a length and hours whose edges are edges of the shorter bars");
        }
    }

    void addTo(OpenBar bar, int row) {
        double first = open.numberOrNaN(row);
        double highest = high.numberOrNaN(row);
        double lowest = low.numberOrNaN(row);
        double last = close.numberOrNaN(row);
        if (Double.isNaN(first) || Double.isNaN(highest) || Double.isNaN(lowest) || Double.isNaN(last)) {
            throw refusal(bar, row, "lacks some of open, high, low and close; leave it out with a filter");
        } else if (bar.rows > 0 && starts[row] < bar.innerEnd - 1) {
            // A bar by ticks ends one unit after its last tick, where the next may begin: that is no overlap.
            throw refusal(
                    bar,
                    row,
                    "overlaps another, so their ticks have no order; keep one venue or length with a filter, or make bars by venue");
        }
        if (bar.rows++ == 0) {
            bar.open = first;
            bar.high = highest;
            bar.low = lowest;
            bar.innerTicks = 0;
        }
        double size = volume.numberOrNaN(row);
        bar.high = Math.max(bar.high, highest);
        bar.low = Math.min(bar.low, lowest);
        bar.close = last;
        bar.volume += size;
        bar.value += size == 0 ? 0 : size * vwap.numberOrNaN(row);
        bar.innerTicks += ticks.numberOrNaN(row);
        bar.innerEnd = end(row);
    }

    private InvalidInputException refusal(OpenBar bar, int row, String problem) {
        return new InvalidInputException(
                "The bar of " + series.nameOf(bar.series) + " from " + Times.toInstant(starts[row], timeType) + " to "
                        + Times.toInstant(end(row), timeType) + " " + problem);
    }
}
