package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.expr.Evaluator;
import io.ticklake.internal.expr.Formula;
import org.jspecify.annotations.Nullable;

/** Evaluates a formula on batch after batch. If it looks back, this gives it each row's series and pays for its state. */
final class FormulaRunner implements AutoCloseable {
    /** Allows for state that has doubled its arrays. */
    private static final long MIN_BYTES_PER_SERIES = 32;

    private record State(SeriesLookup series, SeriesMemory memory) {}

    private final Evaluator evaluator;
    private final @Nullable State state;

    FormulaRunner(Formula formula, RowType input, Grant grant) {
        this.evaluator = formula.evaluator();
        SeriesIds ids = formula.looksBack() ? new SeriesIds(input) : null;
        this.state = ids == null
                ? null
                : new State(new SeriesLookup(ids), new SeriesMemory(grant, ids, "Computing " + formula));
    }

    void append(Batch rows, Vector target) {
        evaluator.append(rows, seriesOf(rows), target);
    }

    void keepMatches(Batch rows) {
        int matches = evaluator.select(rows, seriesOf(rows));
        rows.retain(evaluator.selected(), matches);
    }

    @Override
    public void close() {
        if (state != null) {
            state.memory.close();
        }
    }

    private int @Nullable [] seriesOf(Batch rows) {
        if (state == null) {
            return null;
        }
        state.series.show(rows);
        state.memory.require(MIN_BYTES_PER_SERIES, evaluator.stateBytes() + state.series.heldBytes());
        return state.series.seriesOfRows();
    }
}
