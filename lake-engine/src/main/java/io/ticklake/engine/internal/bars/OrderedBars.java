package io.ticklake.engine.internal.bars;

import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.LongVector;
import java.util.BitSet;

/** Gives closed bars as batches in replay order. It shares nothing with the builder, which may go on meanwhile. Not thread-safe. */
final class OrderedBars {
    private final BarSorter sorter;
    private final Batch piece;
    private final int firstColumn;
    private final BitSet inPiece = new BitSet();
    private final long[][] columns = new long[ClosedBars.RECORD_LONGS][];
    private ClosedBars bars;
    private Batch seriesValues;
    private int[] seriesInOrder = {};
    private int[] order = {};
    private int[] rowOfBar = {};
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

    /** Reads the records in the order in which they lie, which the processor reads ahead. In replay order each would be a cache miss. */
    private void copyRecords(int from, int to) {
        for (int field = 0; field < ClosedBars.RECORD_LONGS; field++) {
            LongVector column = piece.longs(firstColumn + field);
            column.clear();
            column.extend(to - from);
            columns[field] = column.values();
        }
        rowOfBar = rowOfBar.length < bars.size() ? new int[bars.ends.length] : rowOfBar;
        inPiece.clear();
        for (int i = from; i < to; i++) {
            inPiece.set(order[i]);
            rowOfBar[order[i]] = i - from;
        }
        for (int bar = inPiece.nextSetBit(0); bar >= 0; bar = inPiece.nextSetBit(bar + 1)) {
            copyRecord(bars.records, bar * ClosedBars.RECORD_LONGS, rowOfBar[bar]);
        }
        for (int field = ClosedBars.VOLUME; field < ClosedBars.RECORD_LONGS; field++) {
            blankUnknown(piece.longs(firstColumn + field));
        }
    }

    private void copyRecord(long[] records, int at, int row) {
        for (int field = 0; field < ClosedBars.RECORD_LONGS; field++) {
            columns[field][row] = records[at + field];
        }
    }

    private static void blankUnknown(LongVector column) {
        long[] values = column.values();
        for (int row = 0, rows = column.size(); row < rows; row++) {
            if (values[row] == ClosedBars.UNKNOWN) {
                column.setNull(row);
            }
        }
    }
}
