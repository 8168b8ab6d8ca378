package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Footers;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Job;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.spill.SpilledRuns;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The matching rows of some files as batches in replay order. Queries, compaction, deletes and diffs all draw on it. */
public final class OrderedRows implements Feed {
    private final ReplayScope scope;
    private final Supplier<BatchStep> finish;
    private final PausingPlanner planner;
    private final ReadAhead<Window, WindowReader> windows;

    /** The runs of the range that is being spilled or merged. */
    private @Nullable SpilledRuns runs;

    private @Nullable Feed merged;

    /**
     * Rows in the total order, as a writer needs them. The caller closes the grant.
     *
     * @param columns what the batches start with; time, symbol and sequence follow if they are not among them
     */
    public OrderedRows(FileSet files, Predicate predicate, List<Column> columns, Grant grant) {
        this(files, predicate, Projection.forReplay(files.table(), columns), grant, true, () -> BatchStep.NONE);
    }

    /**
     * Rows for a query. The caller closes the grant.
     *
     * @param totalOrder if false, each symbol's rows are in replay order, and within a batch the symbols mix in any way
     * @param finish makes the step that a worker applies to each window that it has ordered. {@link #next} gives that
     *     step's results, and {@link #order} describes its input.
     */
    public OrderedRows(
            FileSet files,
            Predicate predicate,
            Projection projection,
            Grant grant,
            boolean totalOrder,
            Supplier<BatchStep> finish) {
        FileSet bounded = ForeignTimes.prepare(files, predicate, grant);
        ReplayScope own = new ReplayScope(bounded, predicate, projection, grant.part("windows"));
        this.scope = own;
        this.finish = finish;
        this.planner = new PausingPlanner(new WindowPlanner(own, new Footers(bounded)::open, /* mayWait= */ true));
        this.windows =
                new ReadAhead<>(files, planner, own.grant(), () -> new WindowReader(own, totalOrder, finish.get()));
    }

    @Override
    public RowOrder order() {
        return scope.files().table().orderOf(scope.projection().schema());
    }

    @Override
    public @Nullable Batch next() {
        try {
            return advance();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        endMerge();
        windows.close();
    }

    private @Nullable Batch advance() {
        while (true) {
            Batch rows = merged == null ? null : merged.next();
            if (rows != null) {
                return rows;
            } else if (merged != null) {
                endMerge();
                planner.paused = false;
            }
            WindowReader done = windows.next();
            if (done == null && runs == null) {
                return null;
            } else if (done == null) {
                merged = runs().merge(finish);
            } else if (done.holdsRun()) {
                runs().addRun(done.rows());
            } else if (done.rows().size() > 0) {
                return done.rows();
            }
        }
    }

    private SpilledRuns runs() {
        if (runs == null) {
            runs = new SpilledRuns(
                    scope.files().resources(),
                    scope.files().table(),
                    scope.projection().schema(),
                    scope.grant());
        }
        return runs;
    }

    private void endMerge() {
        if (merged != null) {
            merged.close();
            merged = null;
        }
        if (runs != null) {
            runs.close();
            runs = null;
        }
    }

    /** Gives no window after the last run of a range, so that the merge has the memory to itself and nothing overtakes it. */
    private static final class PausingPlanner implements Job.Planner<Window> {
        private final WindowPlanner planner;
        private boolean paused;

        PausingPlanner(WindowPlanner planner) {
            this.planner = planner;
        }

        @Override
        public @Nullable Window next() {
            Window window = paused ? null : planner.next();
            paused |= window != null && window.kind == Window.Kind.LAST_RUN;
            return window;
        }

        @Override
        public void close() {
            planner.close();
        }
    }
}
