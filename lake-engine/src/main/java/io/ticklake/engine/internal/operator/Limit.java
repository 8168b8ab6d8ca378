package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import java.util.List;

/** The first rows, in replay order. */
public record Limit(Plan input, long rows) implements Plan {
    @Override
    public RowType type() {
        return input.type();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public String describe() {
        return "limit " + rows;
    }

    /** No filter passes, since it would change which rows are the first. */
    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        return new Limit(
                planner.push(input, Demand.of(demand.columns(), type().isOrderable() ? Order.TOTAL : Order.NONE)),
                rows);
    }

    @Override
    public Feed open(Builder builder) {
        return new LimitFeed(input.open(builder), rows, builder.statistics());
    }
}
