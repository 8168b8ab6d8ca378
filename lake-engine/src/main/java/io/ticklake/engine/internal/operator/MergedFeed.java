package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.Merge;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies the runs of a {@link Merge} into batches of one schema. */
final class MergedFeed implements Feed {
    private static final int BATCH_ROWS = 16_384;

    private final Merge merge;
    private final Merged plan;
    private final Batch bySource;
    private final Batch merged;

    /** For each row of the batch in the making: at first its input, and once it is copied its row in {@link #bySource}. */
    private int[] order = new int[BATCH_ROWS];

    private int size;

    // The next row of the merge's current run, and where that run ends.
    private int row;
    private int end;

    /** Takes over the merge. */
    MergedFeed(Merge merge, Merged plan) {
        this.merge = merge;
        this.plan = plan;
        this.bySource = new Batch(plan.type().schema());
        this.merged = new Batch(plan.type().schema());
    }

    @Override
    public RowOrder order() {
        return plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        bySource.clear();
        size = 0;
        long latest = 0;
        while ((row < end || nextRun()) && belongs(latest)) {
            latest = addRows();
        }
        merged.view(bySource, order, 0, size);
        return size == 0 ? null : merged;
    }

    @Override
    public void close() {
        merge.close();
    }

    /** Whether the next row goes into this batch, which never ends within an instant. */
    private boolean belongs(long latest) {
        return size < BATCH_ROWS || merge.input(merge.source()).timeNanos(row) == latest;
    }

    /**
     * Adds rows until the batch is full or an input's batch is used up, and returns the last one's time. Each input's share
     * is one range of its batch, so those are copied whole.
     */
    private long addRows() {
        int[] counts = new int[merge.inputCount()];
        int[] ends = new int[merge.inputCount()];
        int first = size;
        long latest;
        do {
            order = size < order.length ? order : Arrays.copyOf(order, 2 * size);
            order[size++] = merge.source();
            counts[merge.source()]++;
            latest = merge.input(merge.source()).timeNanos(row);
            ends[merge.source()] = ++row;
            // Moving past the end of an input's batch would replace rows that are not yet copied.
        } while (row < merge.input(merge.source()).size() && (row < end || nextRun()) && belongs(latest));
        int[] next = new int[merge.inputCount()];
        for (int source = 0; source < next.length; source++) {
            next[source] = bySource.size();
            copy(source, ends[source] - counts[source], ends[source]);
        }
        for (int i = first; i < size; i++) {
            order[i] = next[order[i]]++;
        }
        return latest;
    }

    private boolean nextRun() {
        boolean found = merge.nextRun();
        row = found ? merge.input(merge.source()).row() : 0;
        end = found ? merge.end() : 0;
        return found;
    }

    private void copy(int source, int from, int to) {
        BatchCursor input = merge.input(source);
        for (int index = from; index < to; index++) {
            Values.addLong(bySource.vector(Merged.TIME), input.timeNanos(index));
            bySource.ints(Merged.SOURCE).add(source);
        }
        bySource.vector(Merged.SYMBOL).append(input.symbols(), from, to - from);
        for (int column = Merged.SYMBOL + 1; column < bySource.schema().size(); column++) {
            String origin = plan.origins()
                    .get(source)
                    .get(bySource.schema().column(column).name());
            if (origin == null) {
                bySource.vector(column).addNulls(to - from);
            } else {
                bySource.vector(column).append(input.batch().vector(origin), from, to - from);
            }
        }
    }
}
