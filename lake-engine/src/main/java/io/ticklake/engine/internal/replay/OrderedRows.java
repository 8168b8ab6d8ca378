package io.ticklake.engine.internal.replay;

import io.ticklake.Column;
import io.ticklake.engine.internal.scan.ForeignTimes;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.store.internal.Keys;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The matching rows of a source as batches in replay order. Cursors, bars, compaction and the merging of spills all draw on
 * it. Each batch holds later times than the one before.
 */
public final class OrderedRows implements Feed {
    /** For consumers that need the total order. */
    public static final Shortcut ALWAYS_SORT = (rows, symbols, first, last) -> false;

    /** For consumers that need only each symbol's own order. */
    public static final Shortcut BY_SYMBOL = (rows, symbols, first, last) -> true;

    /** Lets a consumer that looks at each symbol on its own spare a batch the sort. It is asked on the workers' threads. */
    @FunctionalInterface
    public interface Shortcut {
        /** Whether a batch between these times will do with each symbol's rows in replay order, and the symbols mixed in any way. */
        boolean orderWithinSymbolsSuffices(int rows, int symbols, long first, long last);
    }

    private final Keys keys;
    private final Consumer<Batch> check;
    private final ReadAhead<Window, WindowReader> windows;

    /**
     * Rows in the order of the table's own time column, as a writer needs them.
     *
     * @param columns what the batches start with; time, symbol and sequence follow if they are not among them
     * @param memoryBytes how much of the budget to plan for
     */
    public OrderedRows(Source source, Predicate predicate, List<Column> columns, long memoryBytes) {
        this(
                source,
                predicate,
                Projection.forReplay(source.table(), columns),
                false,
                rows -> {},
                memoryBytes,
                ALWAYS_SORT);
    }

    /** Rows as a user's replay gives them. */
    public OrderedRows(Selection selection, long memoryBytes, Shortcut shortcut) {
        this(
                selection.inReplayTime(),
                selection.predicate(),
                selection.projection(),
                selection.isBars(),
                selection::requireNoEarlyBar,
                memoryBytes,
                shortcut);
    }

    private OrderedRows(
            Source source,
            Predicate predicate,
            Projection projection,
            boolean bars,
            Consumer<Batch> check,
            long memoryBytes,
            Shortcut shortcut) {
        WindowPlanner planner = new WindowPlanner(
                ForeignTimes.prepare(source, predicate), predicate, projection, memoryBytes, source::open);
        this.keys = Keys.of(projection.schema(), source.table(), bars);
        this.check = check;
        this.windows = new ReadAhead<>(
                source, planner, memoryBytes, () -> new WindowReader(source, projection, planner.maxBytes(), shortcut));
    }

    @Override
    public Keys keys() {
        return keys;
    }

    @Override
    public @Nullable Batch next() {
        WindowReader done = windows.next();
        while (done != null && done.rows().size() == 0) {
            done = windows.next();
        }
        if (done == null) {
            return null;
        }
        try {
            check.accept(done.rows());
        } catch (InvalidInputException e) {
            // No caller may carry on past the rows that were refused.
            close();
            throw e;
        }
        return done.rows();
    }

    @Override
    public void close() {
        windows.close();
    }
}
