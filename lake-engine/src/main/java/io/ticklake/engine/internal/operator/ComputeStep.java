package io.ticklake.engine.internal.operator;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.stream.IntStream;

/** Puts a computed column beside a batch's own, which it does not copy. */
final class ComputeStep implements BatchStep {
    private final Schema schema;
    private final int computed;
    private final FormulaRunner formula;
    private final StepColumn column;

    ComputeStep(Compute plan, Builder query) {
        this.schema = plan.type().schema();
        this.computed = schema.indexOf(plan.column().name());
        this.formula = new FormulaRunner(plan.formula(), plan.input().type(), query.grant());
        this.column = new StepColumn(plan.column().type(), query);
    }

    @Override
    public Batch apply(Batch batch) {
        Vector values = column.emptied(batch.size());
        formula.append(batch, values);
        return new Batch(
                schema,
                IntStream.range(0, schema.size())
                        .mapToObj(index -> index == computed ? values : batch.vector(index))
                        .toList());
    }

    @Override
    public void close() {
        formula.close();
        column.close();
    }
}
