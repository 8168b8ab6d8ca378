package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import org.jspecify.annotations.Nullable;

/** Drops the rows that fail a condition, in place. Its formula sees only those that pass its simple part. */
final class WhereStep implements BatchStep {
    private final Predicate simple;
    private final RowFilter filter = new RowFilter();
    private final @Nullable FormulaRunner rest;

    WhereStep(Condition condition, RowType input, Grant grant) {
        this.simple = condition.prunes();
        this.rest = condition.rest() == null ? null : new FormulaRunner(condition.rest(), input, grant);
    }

    @Override
    public Batch apply(Batch batch) {
        if (!simple.isConstant(true)) {
            int matches = filter.select(simple, batch);
            batch.retain(filter.selected(), matches);
        }
        if (rest != null && batch.size() > 0) {
            rest.keepMatches(batch);
        }
        return batch;
    }

    @Override
    public void close() {
        if (rest != null) {
            rest.close();
        }
    }
}
