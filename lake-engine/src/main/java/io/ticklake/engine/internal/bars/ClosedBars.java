package io.ticklake.engine.internal.bars;

import io.ticklake.Schema;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;

/** Collects finished bars as the rows of a batch, in no order. Not thread-safe. */
final class ClosedBars {
    // The columns after those of the series, counted from the first of them.
    static final int START = 0;
    static final int END = 1;
    static final int OPEN = 2;
    static final int HIGH = 3;
    static final int LOW = 4;
    static final int CLOSE = 5;
    static final int VOLUME = 6;
    static final int VWAP = 7;
    static final int TICKS = 8;

    /**
     * Bars that no other thread touches.
     *
     * @param columns the bars, with the columns of their series still empty
     * @param seriesValues those columns, by the id of a series
     * @param bySeries the rows in order of their series, and each series' in order of time
     */
    @SuppressWarnings("ArrayRecordComponent") // It is handed over, and never compared.
    record Finished(Batch columns, int[] seriesOfRow, Batch seriesValues, int[] bySeries) {}

    private static final int GROWTH_ROWS = 1024;

    private final SeriesIds series;
    private final Aggregator[] aggregators;
    private final int firstColumn;
    private final boolean sized;
    private final boolean ofBars;
    private final boolean wholeVolume;
    private Batch batch;
    private Batch handedOver;

    /** A copy of the values of the series, since a worker adds to those while bars are in use. */
    private Batch seriesValues;

    // The batch's arrays. It grows ahead of the bars, so that adding one is little more than ten stores.
    private final long[][] slots = new long[TICKS + 1][];
    private int[] seriesOfRow = {};
    private int room;
    private int size;

    ClosedBars(MakeBars plan, SeriesIds series, Aggregator[] aggregators) {
        Schema schema = plan.type().schema();
        this.series = series;
        this.aggregators = aggregators;
        this.firstColumn = plan.type().series().size();
        this.sized = plan.columns().size() != null;
        this.ofBars = plan.columns().ofBars();
        this.wholeVolume = schema.column(firstColumn + VOLUME).type().isInteger();
        this.batch = new Batch(schema);
        this.handedOver = new Batch(schema);
        this.seriesValues = new Batch(series.values().schema());
    }

    int size() {
        return size;
    }

    /** Copies a bar, and empties it. */
    void take(OpenBar bar) {
        if (size == room) {
            grow();
        }
        int row = size++;
        // Rounding can put the quotient just outside the prices that it averages.
        double vwap = bar.value / bar.volume;
        vwap = vwap < bar.low ? bar.low : vwap > bar.high ? bar.high : vwap;
        seriesOfRow[row] = bar.series;
        slots[START][row] = bar.start;
        slots[END][row] = bar.end;
        slots[OPEN][row] = Double.doubleToRawLongBits(bar.open);
        slots[HIGH][row] = Double.doubleToRawLongBits(bar.high);
        slots[LOW][row] = Double.doubleToRawLongBits(bar.low);
        slots[CLOSE][row] = Double.doubleToRawLongBits(bar.close);
        slots[VOLUME][row] = wholeVolume ? (long) bar.volume : Double.doubleToRawLongBits(bar.volume);
        slots[VWAP][row] = Double.doubleToRawLongBits(vwap);
        slots[TICKS][row] = ofBars ? (long) bar.innerTicks : bar.rows;
        if (Double.isNaN(vwap) || ofBars) {
            blankIf(Double.isNaN(vwap), VWAP, row);
            blankIf(!sized || Double.isNaN(bar.volume), VOLUME, row);
            blankIf(ofBars && Double.isNaN(bar.innerTicks), TICKS, row);
        }
        for (int i = 0; i < aggregators.length; i++) {
            aggregators[i].take(bar.series, batch.vector(firstColumn + TICKS + 1 + i));
        }
        bar.empty();
    }

    /** Gives the bars so far away, until the next call, and starts afresh. */
    Finished handOver() {
        batch.truncate(size);
        if (seriesValues.size() < series.size()) {
            seriesValues = new Batch(series.values().schema());
            seriesValues.append(series.values(), 0, series.size());
        }
        Finished finished = new Finished(batch, Arrays.copyOf(seriesOfRow, size), seriesValues, rowsBySeries());
        Batch spare = handedOver;
        spare.clear();
        handedOver = batch;
        batch = spare;
        room = 0;
        size = 0;
        return finished;
    }

    /** A counting sort. */
    private int[] rowsBySeries() {
        int[] next = new int[series.size()];
        for (int row = 0; row < size; row++) {
            next[seriesOfRow[row]]++;
        }
        int before = 0;
        for (int id : series.sorted()) {
            before += next[id];
            next[id] = before - next[id];
        }
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[next[seriesOfRow[row]]++] = row;
        }
        return rows;
    }

    private void blankIf(boolean unknown, int column, int row) {
        if (unknown) {
            batch.vector(firstColumn + column).setNull(row);
        }
    }

    private void grow() {
        room += GROWTH_ROWS;
        for (int column = 0; column < slots.length; column++) {
            batch.vector(firstColumn + column).extend(GROWTH_ROWS);
            slots[column] = batch.longs(firstColumn + column).values();
        }
        seriesOfRow = seriesOfRow.length < room ? Arrays.copyOf(seriesOfRow, 2 * room) : seriesOfRow;
    }
}
