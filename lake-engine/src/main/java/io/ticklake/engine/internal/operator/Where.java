package io.ticklake.engine.internal.operator;

import io.ticklake.Filter;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.PredicateText;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Supplier;

/** The rows that meet a condition. */
public record Where(Plan input, Condition condition, RowType type) implements Followable {
    public static Plan of(Plan input, Filter filter) {
        return of(input, Condition.bind(filter, input.type().scope()));
    }

    public static Plan of(Plan input, Predicate predicate) {
        return of(input, new Condition(predicate, null));
    }

    public static Plan of(Plan input, Condition condition) {
        return condition.rest() == null && condition.prunes().isConstant(true)
                ? input
                : new Where(input, condition, input.type().filtered(condition.ofMatches(input.type()::scope)));
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public String describe() {
        Formula rest = condition.rest();
        String simple = PredicateText.of(condition.prunes());
        return "where "
                + (rest == null
                        ? simple
                        : condition.prunes().isConstant(true) ? rest : "(" + simple + ") AND (" + rest + ")");
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        Formula rest = condition.rest();
        Demand tested =
                demand.plus(Predicates.columnNames(condition.prunes())).plus(rest == null ? List.of() : rest.columns());
        Demand passed = looksBack()
                ? tested.forState(input.type())
                : tested.withRows(demand.rows().and(condition.prunes()));
        Plan planned = planner.push(input, passed);
        return of(planned, new Condition(planned.type().stillToTest(condition.prunes()), rest));
    }

    @Override
    public Feed open(Builder builder) {
        Feed rows = input.open(builder);
        Supplier<BatchStep> steps = () -> new WhereStep(condition, input.type(), builder.grant());
        return looksBack() ? new MappedFeed(rows, type.order(), steps.get()) : rows.map(type.order(), steps);
    }

    @Override
    public boolean seeks() {
        return !looksBack() && input.seeks();
    }

    boolean looksBack() {
        return condition.rest() != null && condition.rest().looksBack();
    }
}
