package io.ticklake.engine.internal.bars;

import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.LongVector;

/** Gives closed bars as batches in replay order. It shares nothing with the builder, which may go on meanwhile. Not thread-safe. */
final class OrderedBars {
    /** So many records stay in the first-level cache while each column is copied out of them. */
    private static final int BLOCK_BARS = 128;

    private final BarSorter sorter;
    private final Batch piece;
    private final int firstColumn;
    private ClosedBars bars;
    private Batch seriesValues;
    private int[] seriesInOrder = {};
    private int[] order = {};
    private int[] seriesOfPiece = {};
    private int next;

    OrderedBars(MakeBars plan, BarBuilder builder) {
        this.sorter = new BarSorter(plan);
        this.piece = new Batch(plan.type().schema());
        this.firstColumn = plan.type().series().size();
        this.bars = builder.newClosedBars();
        this.seriesValues = new Batch(builder.series().values().schema());
    }

    /** Takes the builder's closed bars, in exchange for those that have been given out. */
    void takeFrom(BarBuilder builder) {
        SeriesIds series = builder.series();
        if (seriesValues.size() < series.size()) {
            seriesValues = new Batch(series.values().schema());
            seriesValues.append(series.values(), 0, series.size());
        }
        seriesInOrder = series.sorted();
        bars = builder.exchangeClosed(bars);
        next = 0;
    }

    boolean hasNext() {
        return next < bars.size();
    }

    /** The next bars, which are valid until the next call. They fit one batch of Arrow unless one instant has more. */
    Batch next() {
        if (next == 0) {
            order = sorter.sort(bars, seriesValues, seriesInOrder);
        }
        int first = next;
        next = endOfPiece(first);
        copySeries(first, next);
        copyRecords(first, next);
        for (int i = 0; i < bars.aggregates.schema().size(); i++) {
            piece.vector(firstColumn + ClosedBars.RECORD_LONGS + i).view(bars.aggregates.vector(i), order, first, next);
        }
        return piece;
    }

    private int endOfPiece(int first) {
        long[] ends = bars.ends;
        int limit = Math.min(bars.size(), first + ScanPlanner.BATCH_ROWS);
        int end = limit;
        while (end > first && end < bars.size() && ends[order[end]] == ends[order[end - 1]]) {
            end--;
        }
        if (end == first) {
            end = limit;
            while (end < bars.size() && ends[order[end]] == ends[order[first]]) {
                end++;
            }
        }
        return end;
    }

    private void copySeries(int from, int to) {
        seriesOfPiece = seriesOfPiece.length < to - from ? new int[to - from] : seriesOfPiece;
        for (int i = from; i < to; i++) {
            seriesOfPiece[i - from] = bars.seriesOfBar[order[i]];
        }
        for (int column = 0; column < firstColumn; column++) {
            piece.vector(column).view(seriesValues.vector(column), seriesOfPiece, 0, to - from);
        }
    }

    private void copyRecords(int from, int to) {
        for (int field = 0; field < ClosedBars.RECORD_LONGS; field++) {
            piece.vector(firstColumn + field).clear();
            piece.vector(firstColumn + field).reserve(to - from);
        }
        for (int first = from; first < to; first += BLOCK_BARS) {
            for (int field = 0; field < ClosedBars.RECORD_LONGS; field++) {
                copyField(field, first, Math.min(BLOCK_BARS, to - first));
            }
        }
    }

    private void copyField(int field, int first, int count) {
        LongVector column = piece.longs(firstColumn + field);
        int at = column.extend(count);
        long[] values = column.values();
        long[] records = bars.records;
        for (int i = 0; i < count; i++) {
            values[at + i] = records[order[first + i] * ClosedBars.RECORD_LONGS + field];
        }
        for (int row = at; field >= ClosedBars.VOLUME && row < at + count; row++) {
            if (values[row] == ClosedBars.UNKNOWN) {
                column.setNull(row);
            }
        }
    }
}
