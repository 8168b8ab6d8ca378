package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.internal.filter.Predicate;

/** Opens a part of a plan that is chosen at run time. */
final class Reads {
    private Reads() {}

    /** Exactly the rows that match, with all the plan's columns, and each symbol's in order. */
    static Feed open(Builder builder, Plan plan, Predicate rows) {
        return Project.of(plan(builder, plan, rows), plan.type().schema().names())
                .open(builder);
    }

    static Plan plan(Builder builder, Plan plan, Predicate rows) {
        return builder.planner()
                .push(Where.of(plan, rows), Demand.of(plan.type().schema().names(), Order.BY_SYMBOL));
    }
}
