package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The matching rows of a source as batches in replay order. Cursors, ordered Arrow readers and the merging of spills all
 * draw on it. Not thread-safe.
 */
public final class OrderedRows implements AutoCloseable {
    private final Schema schema;
    private final ReadAhead<Window, WindowReader> windows;

    /**
     * Reads nothing of our own tables until the first batch is asked for.
     *
     * @param columns what the batches start with; time, symbol and sequence follow if they are not among them
     * @param memoryBytes how much of the budget to plan for
     */
    public OrderedRows(Source source, Predicate predicate, List<Column> columns, long memoryBytes) {
        Projection projection = Projection.forReplay(source.table(), columns);
        WindowPlanner planner = new WindowPlanner(
                ForeignTimes.prepare(source, predicate), predicate, projection, memoryBytes, source::open);
        this.schema = projection.schema();
        this.windows = new ReadAhead<>(source, planner, () -> new WindowReader(source, projection, planner.maxBytes()));
    }

    public Schema schema() {
        return schema;
    }

    /** The next batch, which is not empty and is valid until the next call; null after the last. */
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
