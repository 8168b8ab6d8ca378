package io.ticklake.market.internal.query;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;

/**
 * Passes on the events of one range, and shows each batch of them to a cursor's {@link EventTap}. No step above it may drop a
 * row, since the cursor finds its event by counting.
 */
record LiveBooks(Plan input, TimeRange range, EventSource events, EventTap tap) implements Followable {
    static LiveBooks of(EventSource events, EventTap tap) {
        Column time = events.type().timeColumn();
        Predicate asked = Predicates.among(time, events.times());
        TimeRange range = TimeRange.of(asked, time);
        if (!events.times().equals(KeySet.EMPTY) && !range.asKeys(time.type()).equals(events.times())) {
            throw new InvalidInputException(
                    "A book needs every event between two that it is shown, so its cursor takes one range of time; open one for each");
        }
        return new LiveBooks(Where.of(events.history(), asked), range, events, tap);
    }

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
        return "keep the books";
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        // A resumed cursor asks for later events only, and its filter must find none to drop.
        Column time = type().timeColumn();
        TimeRange wanted = TimeRange.of(demand.rows(), time);
        Plan planned = planner.push(
                Where.of(input, wanted.asPredicate(time)),
                events.demand(Order.TOTAL).plus(demand.columns()));
        return new LiveBooks(planned, range.intersect(wanted), events, tap);
    }

    @Override
    public Feed open(Builder builder) {
        return new MappedFeed(input.open(builder), type().order(), tap.start(range, builder));
    }
}
