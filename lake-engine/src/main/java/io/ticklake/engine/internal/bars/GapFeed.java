package io.ticklake.engine.internal.bars;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Walks the grid of {@link FillGaps}, and adds a flat bar for each series that has begun and lacks one at a step. */
final class GapFeed implements Feed {
    private static final int BATCH_ROWS = 8192;
    private static final int NO_ROW = -1;

    private final FillGaps plan;
    private final Watermark watermark;
    private final BatchCursor bars;
    private final BarGrid grid;
    private final SeriesIds series;
    private final SeriesLookup lookup;
    private final SeriesMemory memory;
    private final int firstColumn;
    private final Batch filled;

    /** The batch in the making, before its rows are put in {@link #order}: each step's own bars, and then its flat ones. */
    private final Batch staged;

    private int[] order = {};
    private int[] flatSeries = {};

    // By series: its row at the current step, the bits of its last close, and whether it has had a bar, and a volume.
    private int[] rowOfSeries = {};
    private long[] closes = {};
    private final BitSet begun = new BitSet();
    private final BitSet sized = new BitSet();

    /** The end of the latest bar with a tick. */
    private long latestEnd;

    /** The end of the latest step. */
    private long filledUntil;

    /** Takes over the input. */
    GapFeed(Feed input, FillGaps plan, Builder query) {
        this.plan = plan;
        this.watermark = query.watermark();
        this.bars = new BatchCursor(input, watermark);
        this.grid = new BarGrid(plan.type(), plan.spec(), plan.cut());
        this.series = new SeriesIds(plan.type());
        this.lookup = new SeriesLookup(series);
        this.memory = new SeriesMemory(query.grant(), series, "Filling gaps");
        this.firstColumn = plan.type().series().size();
        this.staged = new Batch(plan.type().schema());
        this.filled = new Batch(plan.type().schema());
    }

    @Override
    public RowOrder order() {
        return bars.order();
    }

    @Override
    public @Nullable Batch next() {
        staged.clear();
        while (staged.size() < BATCH_ROWS && advance()) {
            addStep(takeBarsOfStep());
        }
        filled.view(staged, order, 0, staged.size());
        return filled.size() == 0 ? null : filled;
    }

    @Override
    public void close() {
        bars.close();
        memory.close();
    }

    /** Moves the grid to its next bar; false after the last one before the watermark. */
    private boolean advance() {
        if (begun.isEmpty() && !bars.hasRow()) {
            return false;
        }
        // A range may have cut the first bar at a time outside opening hours.
        long time = begun.isEmpty() ? slots(ClosedBars.START)[bars.row()] : filledUntil;
        long limit = bars.hasRow() ? Long.MAX_VALUE : endOfGrid();
        long open = grid.firstOpen(time, limit);
        return open < limit && grid.moveTo(open) && watermark.hasPassed(grid.end, order().timeType());
    }

    /** Where the flat bars after the last one with a tick stop. */
    private long endOfGrid() {
        ColumnType unit = order().timeType();
        if (!watermark.hasPassed(plan.cut().endIn(unit), unit)) {
            return watermark.in(unit);
        }
        return plan.cut().hasEnd() ? grid.endOfRangeOrSession(latestEnd - 1) : latestEnd;
    }

    /** Notes the rows that end with the grid's bar, and returns where they end. They all lie in one batch. */
    private int takeBarsOfStep() {
        int row = bars.row();
        for (; row < bars.size() && slots(ClosedBars.END)[row] == grid.end; row++) {
            if (row == 0) {
                lookup.show(bars.batch());
                makeRoom();
            }
            int id = lookup.seriesOf(row);
            rowOfSeries[id] = row;
            closes[id] = slots(ClosedBars.CLOSE)[row];
            begun.set(id);
            sized.set(
                    id,
                    sized.get(id)
                            || !bars.batch()
                                    .vector(firstColumn + ClosedBars.VOLUME)
                                    .isNull(row));
            latestEnd = grid.end;
        }
        return row;
    }

    private void addStep(int end) {
        filledUntil = grid.end;
        int next = staged.size();
        int shift = next - bars.row();
        staged.append(bars.batch(), bars.row(), end - bars.row());
        bars.moveTo(end);
        order = order.length < next + series.size() ? Arrays.copyOf(order, BATCH_ROWS + series.size()) : order;
        int flat = 0;
        for (int id : series.sorted()) {
            if (rowOfSeries[id] != NO_ROW) {
                order[next++] = rowOfSeries[id] + shift;
                rowOfSeries[id] = NO_ROW;
            } else if (begun.get(id)) {
                order[next++] = staged.size() + flat;
                flatSeries[flat++] = id;
            }
        }
        for (int column = 0; column < staged.schema().size(); column++) {
            if (column < firstColumn) {
                staged.vector(column).gather(series.values().vector(column), flatSeries, 0, flat, 0);
            } else {
                for (int i = 0; i < flat; i++) {
                    addFlatValue(column - firstColumn, flatSeries[i], staged.vector(column));
                }
            }
        }
    }

    private void addFlatValue(int column, int id, Vector values) {
        if (column == ClosedBars.START || column == ClosedBars.END) {
            Values.addStored(values, column == ClosedBars.START ? grid.start : grid.end);
        } else if (column <= ClosedBars.CLOSE) {
            Values.addStored(values, closes[id]);
        } else if (column == ClosedBars.TICKS || (column == ClosedBars.VOLUME && sized.get(id))) {
            Values.addStored(values, 0);
        } else {
            values.addNull();
        }
    }

    private void makeRoom() {
        memory.require(3L * Batch.rowBytes(filled.schema()), lookup.heldBytes());
        int known = closes.length;
        flatSeries = Arrays.copyOf(flatSeries, series.size());
        closes = Arrays.copyOf(closes, series.size());
        rowOfSeries = Arrays.copyOf(rowOfSeries, series.size());
        Arrays.fill(rowOfSeries, known, series.size(), NO_ROW);
    }

    private long[] slots(int column) {
        return bars.batch().longs(firstColumn + column).values();
    }
}
