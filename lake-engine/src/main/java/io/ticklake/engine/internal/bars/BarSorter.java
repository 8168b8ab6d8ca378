package io.ticklake.engine.internal.bars;

import static java.util.Objects.requireNonNull;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.engine.internal.series.DenseIds;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Puts finished bars in replay order, a piece at a time. They come in order of their series, so a stable sort by their ends
 * completes it, and only row numbers are sorted. Not thread-safe.
 */
final class BarSorter {
    private final Batch piece;
    private final int firstColumn;
    private final boolean timed;
    private ClosedBars.@Nullable Finished bars;
    private int[] order = {};
    private int[] seriesOfPiece = {};
    private int next;

    BarSorter(MakeBars plan) {
        this.piece = new Batch(plan.type().schema());
        this.firstColumn = plan.type().series().size();
        this.timed = plan.spec().measure().isTimed();
    }

    void begin(ClosedBars.Finished finished) {
        bars = finished;
        next = 0;
        order = timed ? byFewEnds(finished) : byAnyEnds(finished);
    }

    boolean hasNext() {
        return next < order.length;
    }

    /** The next bars, which are valid until the next call. A piece fits one batch of Arrow unless one instant has more. */
    Batch next() {
        ClosedBars.Finished from = requireNonNull(bars);
        int first = next;
        next = endOfPiece(column(from, ClosedBars.END), first);
        seriesOfPiece = seriesOfPiece.length < next - first ? new int[next - first] : seriesOfPiece;
        for (int i = first; i < next; i++) {
            seriesOfPiece[i - first] = from.seriesOfRow()[order[i]];
        }
        for (int column = 0; column < piece.schema().size(); column++) {
            if (column < firstColumn) {
                piece.vector(column).view(from.seriesValues().vector(column), seriesOfPiece, 0, next - first);
            } else {
                piece.vector(column).view(from.columns().vector(column), order, first, next);
            }
        }
        return piece;
    }

    private int endOfPiece(long[] ends, int first) {
        int limit = Math.min(order.length, first + ScanPlanner.BATCH_ROWS);
        int end = limit;
        while (end > first && end < order.length && ends[order[end]] == ends[order[end - 1]]) {
            end--;
        }
        if (end == first) {
            end = limit;
            while (end < order.length && ends[order[end]] == ends[order[first]]) {
                end++;
            }
        }
        return end;
    }

    /** Bars of time share their ends, so this numbers the ends and counts. */
    private int[] byFewEnds(ClosedBars.Finished finished) {
        long[] ends = column(finished, ClosedBars.END);
        int count = finished.bySeries().length;
        DenseIds ids = new DenseIds();
        int[] endOfRow = new int[count];
        Arrays.setAll(endOfRow, row -> ids.idOf(ends[row]));
        long[] distinct = new long[ids.size()];
        int[] places = new int[ids.size()];
        for (int row = 0; row < count; row++) {
            distinct[endOfRow[row]] = ends[row];
            places[endOfRow[row]]++;
        }
        Arrays.sort(distinct);
        int before = 0;
        for (long end : distinct) {
            int id = ids.idOf(end);
            before += places[id];
            places[id] = before - places[id];
        }
        int[] sorted = new int[count];
        for (int row : finished.bySeries()) {
            sorted[places[endOfRow[row]]++] = row;
        }
        return sorted;
    }

    /** Other bars end anywhere, and those of one end and symbol may differ in their start, so this sorts a copy of their keys. */
    private int[] byAnyEnds(ClosedBars.Finished finished) {
        int[] rows = finished.bySeries();
        Schema all = piece.schema();
        Batch keys = new Batch(Schema.of(
                all.column(firstColumn + ClosedBars.END), all.column(0), all.column(firstColumn + ClosedBars.START)));
        keys.vector(0).view(finished.columns().vector(firstColumn + ClosedBars.END), rows, 0, rows.length);
        keys.vector(1)
                .view(
                        finished.seriesValues().vector(0),
                        Arrays.stream(rows)
                                .map(row -> finished.seriesOfRow()[row])
                                .toArray(),
                        0,
                        rows.length);
        keys.vector(2).view(finished.columns().vector(firstColumn + ClosedBars.START), rows, 0, rows.length);
        int[] ranked = new TickSorter(new RowOrder(keys.schema(), 0, RowOrder.NONE, 1, 2)).inReplayOrder(keys);
        return Arrays.stream(ranked, 0, rows.length).map(index -> rows[index]).toArray();
    }

    private long[] column(ClosedBars.Finished finished, int afterSeries) {
        return finished.columns().longs(firstColumn + afterSeries).values();
    }
}
