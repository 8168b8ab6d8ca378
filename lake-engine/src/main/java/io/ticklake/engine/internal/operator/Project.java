package io.ticklake.engine.internal.operator;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.batch.Batch;
import java.util.List;

/** Some columns, in a given order. It copies nothing. */
public record Project(Plan input, RowType type) implements Followable {
    public static Plan of(Plan input, List<String> columns) {
        Schema schema = input.type().schema();
        Schema chosen =
                new Schema(columns.stream().map(schema::column).distinct().toList());
        return chosen.equals(schema) ? input : new Project(input, input.type().selecting(chosen));
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public String describe() {
        return "select " + String.join(", ", type.schema().names());
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        List<String> wanted = type.schema().names().stream()
                .filter(demand.columns()::contains)
                .toList();
        Plan planned = planner.push(input, demand);
        return wanted.isEmpty() ? planned : of(planned, wanted);
    }

    @Override
    public Feed open(Builder builder) {
        Schema schema = type.schema();
        List<Integer> indexes =
                schema.names().stream().map(input.type().schema()::indexOf).toList();
        BatchStep view =
                batch -> new Batch(schema, indexes.stream().map(batch::vector).toList());
        return input.open(builder).map(type.order(), () -> view);
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }
}
