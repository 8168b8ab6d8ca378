package io.ticklake.engine.internal.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns each instant of its input into one row of a {@link Wide} matrix. */
final class WideFeed implements Feed {
    private static final int MAX_CELLS = 32_768;
    private static final int NOT_SHOWN = -1;

    private final Wide plan;
    private final BatchCursor input;
    private final SeriesIds ids;
    private final SeriesLookup series;
    private final SeriesMemory memory;
    private final Batch matrix;
    private final int maxRows;

    /** A null, and then the values of the input's rows that the matrix is being made of. */
    private final Vector values;

    /** By column and row of the matrix: the index of its value. */
    private final int[][] cells;

    private int[] columnOfSeries = {};

    /** Takes over the input. */
    WideFeed(Feed input, Wide plan, Builder query) {
        this.plan = plan;
        this.input = new BatchCursor(input, query.watermark());
        this.ids = new SeriesIds(plan.input().type());
        this.series = new SeriesLookup(ids);
        this.memory = new SeriesMemory(query.grant(), ids, "Making a wide matrix");
        this.matrix = new Batch(plan.type().schema());
        this.maxRows = Math.max(1, MAX_CELLS / matrix.schema().size());
        this.values = Vector.of(input.order().schema().column(plan.column()).type());
        this.cells = new int[matrix.schema().size()][maxRows];
    }

    @Override
    public RowOrder order() {
        return plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        if (!input.hasRow()) {
            return null;
        }
        int from = input.row();
        if (from == 0) {
            findColumns();
        }
        matrix.clear();
        Arrays.stream(cells).forEach(column -> Arrays.fill(column, 0));
        long[] times = input.batch().longs(input.order().time()).values();
        byte[] symbol = plan.column().getBytes(UTF_8);
        int row = from;
        for (; row < input.size(); row++) {
            if (row == from || times[row] != times[row - 1]) {
                if (matrix.size() == maxRows) {
                    break;
                }
                matrix.longs(Wide.TIME).add(times[row]);
                matrix.bytes(Wide.SYMBOL).add(symbol);
            }
            int column = columnOfSeries[series.seriesOf(row)];
            if (column != NOT_SHOWN) {
                cells[column][matrix.size() - 1] = 1 + row - from;
            }
        }
        values.clear();
        values.addNull();
        values.append(input.batch().vector(plan.column()), from, row - from);
        for (int column = Wide.SYMBOL + 1; column < cells.length; column++) {
            matrix.vector(column).gather(values, cells[column], 0, matrix.size(), 0);
        }
        input.moveTo(row);
        return matrix;
    }

    @Override
    public void close() {
        input.close();
        memory.close();
    }

    private void findColumns() {
        series.show(input.batch());
        memory.require(Integer.BYTES, series.heldBytes() + matrix.heldBytes());
        int known = columnOfSeries.length;
        columnOfSeries = Arrays.copyOf(columnOfSeries, ids.size());
        for (int id = known; id < ids.size(); id++) {
            String name = plan.columnOfSeries().get(ids.nameOf(id));
            columnOfSeries[id] =
                    name == null ? NOT_SHOWN : matrix.schema().find(name).orElse(NOT_SHOWN);
        }
    }
}
