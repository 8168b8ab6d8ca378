package io.ticklake.engine.internal.bars;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the rows of a table of bars to longer bars. A volume, value or count that a row lacks is NaN, and so is every sum
 * of it. Not thread-safe.
 */
final class StoredBars {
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

    /** For batches of a schema, which has what {@link BarInputs#columns} asks for. */
    StoredBars(Schema schema, String timeColumn, @Nullable String volumeColumn) {
        open = view(schema, "open");
        high = view(schema, "high");
        low = view(schema, "low");
        close = view(schema, "close");
        volume = view(schema, volumeColumn);
        vwap = view(schema, BarInputs.STORED_VWAP);
        ticks = view(schema, BarInputs.STORED_TICKS);
        startColumn = schema.indexOf(timeColumn);
        endColumn = schema.indexOf(BarColumns.END);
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

    /** False for a row without any price, which is how some vendors write a time without trades. */
    boolean hasPrices(int row) {
        return !(Double.isNaN(number(open, row))
                && Double.isNaN(number(high, row))
                && Double.isNaN(number(low, row))
                && Double.isNaN(number(close, row)));
    }

    /** Refuses a row that reaches past a time at which a new bar ends or opening hours begin. */
    void requireEndsBy(long edge, OpenBar bar, int row) {
        long end = end(row);
        if (end > edge || (end == edge && end * nanosPerStart != ends[row] * nanosPerEnd)) {
            throw refusal(
                    bar,
                    row,
                    "would be split at " + Times.toInstant(edge, timeType)
                            + "; choose a length and hours whose edges are edges of the stored bars");
        }
    }

    void addTo(OpenBar bar, int row) {
        double first = number(open, row);
        double highest = number(high, row);
        double lowest = number(low, row);
        double last = number(close, row);
        if (Double.isNaN(first) || Double.isNaN(highest) || Double.isNaN(lowest) || Double.isNaN(last)) {
            throw refusal(bar, row, "lacks some of open, high, low and close; leave it out with a filter");
        } else if (bar.ticks > 0 && starts[row] < bar.lastStoredEnd - 1) {
            // A bar by ticks ends one unit after its last tick, where the next may begin: that is no overlap.
            throw refusal(
                    bar, row, "overlaps another, so their ticks have no order; keep one venue or length with a filter");
        }
        if (bar.ticks++ == 0) {
            bar.open = first;
            bar.high = highest;
            bar.low = lowest;
            bar.storedTicks = 0;
        }
        double size = number(volume, row);
        bar.high = Math.max(bar.high, highest);
        bar.low = Math.min(bar.low, lowest);
        bar.close = last;
        bar.volume += size;
        bar.value += size == 0 ? 0 : size * number(vwap, row);
        bar.storedTicks += number(ticks, row);
        bar.lastStoredEnd = end(row);
    }

    private InvalidInputException refusal(OpenBar bar, int row, String problem) {
        return new InvalidInputException(
                "The stored bar of " + new String(bar.symbol, UTF_8) + " from " + Times.toInstant(starts[row], timeType)
                        + " to " + Times.toInstant(end(row), timeType) + " " + problem);
    }

    private static double number(ColumnView column, int row) {
        return column.isNull(row) ? Double.NaN : column.asDouble(row);
    }

    private static ColumnView view(Schema schema, @Nullable String name) {
        return new ColumnView(schema, name == null ? -1 : schema.find(name).orElse(-1));
    }
}
