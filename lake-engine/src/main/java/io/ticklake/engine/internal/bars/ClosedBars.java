package io.ticklake.engine.internal.bars;

import io.ticklake.Schema;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;

/**
 * Finished bars, in the order in which they closed. They will be read in another order, so each bar's numbers lie side by
 * side, where one or two cache misses fetch them all. Reusable; not thread-safe.
 */
final class ClosedBars {
    // The columns after those of the series, counted from the first of them. They are also the places in a bar's
    // record.
    static final int START = 0;
    static final int END = 1;
    static final int OPEN = 2;
    static final int HIGH = 3;
    static final int LOW = 4;
    static final int CLOSE = 5;
    static final int VOLUME = 6;
    static final int VWAP = 7;
    static final int TICKS = 8;
    static final int RECORD_LONGS = TICKS + 1;

    /** In a record, a volume, vwap or count of ticks that is not known. These bits are a NaN, and as a whole number no double has them. */
    static final long UNKNOWN = 0x7ff8_0000_0000_0001L;

    private final boolean sized;
    private final boolean ofBars;
    private final boolean wholeVolume;
    private final Aggregator[] aggregators;

    /** By bar: the columns of the aggregates. */
    final Batch aggregates;

    /** By bar. A double is its bits. */
    long[] records = {};

    /** By bar, a copy of its end, so that sorting need not read the records. */
    long[] ends = {};

    int[] seriesOfBar = {};
    private int size;

    ClosedBars(MakeBars plan, Aggregator[] aggregators) {
        Schema schema = plan.type().schema();
        int firstColumn = plan.type().series().size();
        this.sized = plan.columns().size() != null;
        this.ofBars = plan.columns().ofBars();
        this.wholeVolume = schema.column(firstColumn + VOLUME).type().isInteger();
        this.aggregators = aggregators;
        this.aggregates = new Batch(new Schema(schema.columns().subList(firstColumn + RECORD_LONGS, schema.size())));
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
        aggregates.clear();
    }

    /** Copies a bar, and empties it. */
    void take(OpenBar bar) {
        if (size == ends.length) {
            grow();
        }
        // Rounding can put the quotient just outside the prices that it averages.
        double vwap = bar.value / bar.volume;
        vwap = vwap < bar.low ? bar.low : vwap > bar.high ? bar.high : vwap;
        int at = size * RECORD_LONGS;
        records[at + START] = bar.start;
        records[at + END] = bar.end;
        records[at + OPEN] = Double.doubleToRawLongBits(bar.open);
        records[at + HIGH] = Double.doubleToRawLongBits(bar.high);
        records[at + LOW] = Double.doubleToRawLongBits(bar.low);
        records[at + CLOSE] = Double.doubleToRawLongBits(bar.close);
        records[at + VOLUME] = sized ? slotOf(bar.volume, wholeVolume) : UNKNOWN;
        records[at + VWAP] = slotOf(vwap, false);
        records[at + TICKS] = ofBars ? slotOf(bar.innerTicks, true) : bar.rows;
        ends[size] = bar.end;
        seriesOfBar[size++] = bar.series;
        for (int i = 0; i < aggregators.length; i++) {
            aggregators[i].take(bar.series, aggregates.vector(i));
        }
        bar.empty();
    }

    private static long slotOf(double number, boolean whole) {
        if (whole && Math.abs(number) >= 0x1p63) {
            throw new InvalidInputException(
                    "A bar's volume or count, " + number + ", does not fit an int64; cast its column to double");
        }
        return Double.isNaN(number) ? UNKNOWN : whole ? (long) number : Double.doubleToRawLongBits(number);
    }

    private void grow() {
        int capacity = Math.max(64, size + size / 2);
        records = Arrays.copyOf(records, capacity * RECORD_LONGS);
        ends = Arrays.copyOf(ends, capacity);
        seriesOfBar = Arrays.copyOf(seriesOfBar, capacity);
    }
}
