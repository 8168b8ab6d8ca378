package io.ticklake.engine.internal.plan;

import io.ticklake.internal.filter.Predicate;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Rewrites plans by handing each step the {@link Demand} of its consumer. It reads nothing, and no rewrite changes a result.
 *
 * @param substitute gives the step to plan in place of another, also for the lookups that are planned at run time
 */
public record Planner(Set<Rewrite> rewrites, UnaryOperator<Plan> substitute) {
    public static final Planner DEFAULT = new Planner(EnumSet.allOf(Rewrite.class));

    /** Only leaves out what no wanted column needs. */
    public static final Planner COLUMNS_ONLY = new Planner(Set.of(Rewrite.COLUMNS));

    public Planner(Set<Rewrite> rewrites) {
        this(rewrites, UnaryOperator.identity());
    }

    /** A plan that meets the demand. Names and conditions that are not of the plan's own columns are ignored. */
    public Plan push(Plan plan, Demand demand) {
        RowType type = plan.type();
        Order order = rewrites.contains(Rewrite.ORDER) || !type.isOrderable() ? demand.order() : Order.TOTAL;
        if (order != Order.NONE) {
            type.requireOrderable();
        }
        Set<String> columns = new HashSet<>(type.schema().names());
        if (rewrites.contains(Rewrite.COLUMNS)) {
            columns.retainAll(
                    demand.plus(order == Order.NONE ? List.of() : type.keys().names())
                            .columns());
        }
        Predicate rows = rewrites.contains(Rewrite.FILTERS)
                ? Predicates.restrict(demand.rows(), type.schema().names())
                : Predicate.constant(true);
        return substitute.apply(plan).pushDown(new Demand(columns, rows, order), this);
    }
}
