package io.ticklake.market.internal.actions;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.operator.StepColumn;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.market.internal.TickerSpans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies {@link Factors} to a batch. Adjusted columns are its own, and the others stay the batch's. Not thread-safe. */
final class AdjustStep implements BatchStep {
    /** So many rows' spans and values stay in the processor's nearest cache. */
    private static final int BLOCK_ROWS = 1024;

    /** One column that changes. */
    private record Scaled(int index, ColumnView input, Factors.Ratios ratios, StepColumn output) {}

    private final Factors factors;
    private final RowOrder order;
    private final TickerSpans.Lookup lookup;
    private final List<Scaled> columns = new ArrayList<>();
    private final @Nullable Renamer renamer;
    private final int[] spans = new int[BLOCK_ROWS];
    private final double[] values = new double[BLOCK_ROWS];

    AdjustStep(Adjust plan, Factors factors, Builder query) {
        Schema unadjusted = plan.input().type().schema();
        this.factors = factors;
        this.order = plan.type().order();
        this.lookup = factors.spans.lookup(order);
        this.renamer = Arrays.stream(factors.names).anyMatch(Objects::nonNull)
                ? new Renamer(order, plan.order(), factors.names, query)
                : null;
        for (int index = 0; index < unadjusted.size(); index++) {
            String name = unadjusted.column(index).name();
            if (plan.prices().contains(name) || plan.sizes().contains(name)) {
                columns.add(new Scaled(
                        index,
                        new ColumnView(unadjusted, index),
                        plan.prices().contains(name) ? factors.prices : factors.sizes,
                        new StepColumn(ColumnType.DOUBLE, query)));
            }
        }
    }

    @Override
    public Batch apply(Batch batch) {
        int rows = batch.size();
        List<Vector> vectors = new ArrayList<>(IntStream.range(0, order.schema().size())
                .mapToObj(batch::vector)
                .toList());
        for (Scaled column : columns) {
            vectors.set(column.index, withNullsOf(column.input.show(batch), column.output.emptied(rows)));
        }
        if (renamer != null) {
            vectors.set(order.symbol(), renamer.begin(batch.bytes(order.symbol())));
        }
        Batch adjusted = new Batch(order.schema(), vectors);
        lookup.show(batch);
        for (int from = 0; from < rows; from += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rows - from);
            findSpans(batch, from, count);
            for (Scaled column : columns) {
                column.input.toDoubles(from, from + count, values);
                scale(column.ratios, count, adjusted.longs(column.index).values(), from);
            }
            if (renamer != null) {
                renamer.rename(spans, from, count);
            }
        }
        return renamer == null ? adjusted : renamer.inOrder(adjusted);
    }

    @Override
    public void close() {
        columns.forEach(column -> column.output.close());
        if (renamer != null) {
            renamer.close();
        }
    }

    private static Vector withNullsOf(Vector input, Vector output) {
        output.extend(input.size());
        if (input.mightHaveNulls()) {
            System.arraycopy(input.nullFlags(), 0, output.nullFlags(), 0, input.size());
        }
        return output;
    }

    private void findSpans(Batch batch, int from, int count) {
        for (int i = 0; i < count; i++) {
            spans[i] = lookup.spanOf(from + i);
        }
        long[] ends = batch.longs(order.time()).values();
        for (int i = 0; order.bars() && i < count; i++) {
            if (!factors.spans.reaches(spans[i], ends[from + i])) {
                throw new InvalidInputException(
                        "The action of " + factors.spans.tickerOf(spans[i]) + " at "
                                + Instant.EPOCH.plusNanos(factors.spans.startOf(spans[i] + 1))
                                + " lies inside its bar that ends at "
                                + Values.get(batch.vector(order.time()), from + i)
                                + ". Adjust the ticks or shorter bars first; for daily bars, import the actions in the bars' own zone");
            }
        }
    }

    private void scale(Factors.Ratios ratios, int count, long[] target, int at) {
        double[] up = ratios.up;
        double[] down = ratios.down;
        for (int i = 0; i < count; i++) {
            target[at + i] = Double.doubleToRawLongBits(values[i] * up[spans[i]] / down[spans[i]]);
        }
    }
}
