package io.ticklake.engine.internal.operator;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.work.Spares;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.stream.IntStream;

/** Puts a computed column beside a batch's own, which it does not copy. */
final class ComputeStep implements BatchStep {
    private final Schema schema;
    private final int computed;
    private final FormulaRunner formula;
    private final Spares spares;
    private Vector values;

    ComputeStep(Compute plan, Builder query) {
        this.schema = plan.type().schema();
        this.computed = schema.indexOf(plan.column().name());
        this.formula = new FormulaRunner(plan.formula(), plan.input().type(), query.grant());
        this.spares = query.resources().spares();
        this.values = Vector.of(plan.column().type());
    }

    @Override
    public Batch apply(Batch batch) {
        if (values.heldBytes() == 0) {
            long fitting = 2L * batch.size() * values.slotBytes();
            values = spares.take(values.type(), Vector.class, fitting).orElse(values);
        }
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
        values.clear();
        spares.give(values.type(), values, values.heldBytes());
        values = Vector.of(values.type());
    }
}
