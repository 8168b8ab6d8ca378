package io.ticklake.engine.internal.operator;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.stream.IntStream;

/** Puts a computed column beside a batch's own, which it does not copy. */
final class ComputeStep implements BatchStep {
    private final Schema schema;
    private final int computed;
    private final FormulaRunner formula;
    private final Vector values;

    ComputeStep(Compute plan, Grant grant) {
        this.schema = plan.type().schema();
        this.computed = schema.indexOf(plan.column().name());
        this.formula = new FormulaRunner(plan.formula(), plan.input().type(), grant);
        this.values = Vector.of(plan.column().type());
    }

    @Override
    public Batch apply(Batch batch) {
        values.clear();
        values.reserve(batch.size());
        formula.append(batch, values);
        return new Batch(
                schema,
                IntStream.range(0, schema.size())
                        .mapToObj(column -> column == computed ? values : batch.vector(column))
                        .toList());
    }

    @Override
    public void close() {
        formula.close();
    }
}
