package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.BitSet;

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

    /** The symbols of some series, which are the first of their values. */
    static KeySet symbolsOf(SeriesIds series, BitSet ids) {
        BytesVector symbols = series.values().bytes(0);
        return Predicates.setOf(
                ids.stream().mapToObj(id -> Key.of(symbols.pool().copyOf(symbols.ids()[id]))));
    }
}
