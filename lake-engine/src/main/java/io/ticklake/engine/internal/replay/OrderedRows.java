package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The matching rows of some files as batches in replay order. Queries, compaction and the merging of spills all draw on it.
 */
public final class OrderedRows implements Feed {
    private final RowOrder order;
    private final ReadAhead<Window, WindowReader> windows;

    /**
     * Rows in the total order, as a writer needs them.
     *
     * @param columns what the batches start with; time, symbol and sequence follow if they are not among them
     * @param memoryBytes how much of the budget to plan for
     */
    public OrderedRows(FileSet source, Predicate predicate, List<Column> columns, long memoryBytes) {
        this(source, predicate, Projection.forReplay(source.table(), columns), memoryBytes, true, () -> BatchStep.NONE);
    }

    /**
     * Rows for a query. The caller closes the grant.
     *
     * @param totalOrder if false, each symbol's rows are in replay order, and within a batch the symbols mix in any way
     * @param finish makes the step that a worker applies to each window that it has ordered. {@link #next} gives that
     *     step's results, and {@link #order} describes its input.
     */
    public OrderedRows(
            FileSet source,
            Predicate predicate,
            Projection projection,
            Grant grant,
            boolean totalOrder,
            Supplier<BatchStep> finish) {
        this(source, predicate, projection, grant.bytes(), totalOrder, finish);
    }

    private OrderedRows(
            FileSet source,
            Predicate predicate,
            Projection projection,
            long memoryBytes,
            boolean totalOrder,
            Supplier<BatchStep> finish) {
        WindowPlanner planner = new WindowPlanner(
                ForeignTimes.prepare(source, predicate), predicate, projection, memoryBytes, source::open);
        this.order = source.table().orderOf(projection.schema());
        this.windows = new ReadAhead<>(
                source,
                planner,
                memoryBytes,
                () -> new WindowReader(source, projection, planner.maxBytes(), totalOrder, finish.get()));
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public @Nullable Batch next() {
        WindowReader done = windows.next();
        while (done != null && done.rows().size() == 0) {
            done = windows.next();
        }
        return done == null ? null : done.rows();
    }

    @Override
    public void close() {
        windows.close();
    }
}
