package io.ticklake.market.internal.universe;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.market.internal.ReferenceFeed;
import io.ticklake.market.internal.RenewedStep;
import java.util.List;

/**
 * The rows whose symbol is a member at their time. It reads only the symbols that are members at some time of its range.
 *
 * @param order what its consumer needs, for planning the input again once the members are known
 */
public record InUniverse(Plan input, Plan universe, Order order, RowType type) implements Followable {
    public static final String MEMBER = "member";

    public static InUniverse of(Plan input, Plan universe, Order order) {
        RowType rows = input.type();
        rows.requireOrderable();
        // A book that lacked some of its events would be wrong.
        RowType type = rows.withRows(rows.schema(), rows.keys(), rows.meanings().withBook(null))
                .withLookAhead(rows.lookAhead().and(universe.type().lookAhead()));
        return new InUniverse(input, universe, order, type);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input, universe);
    }

    @Override
    public List<Plan> lookups() {
        return List.of(universe);
    }

    @Override
    public String describe() {
        return "keep the members of the universe";
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        return of(planner.push(input, demand.plus(type.keys().names())), universe, demand.order());
    }

    @Override
    public Feed open(Builder builder) {
        String work = "Keeping the universe";
        if (builder.watermark().canRise()) {
            return new MappedFeed(
                    input.open(builder),
                    type.order(),
                    new RenewedStep(
                            universe, builder, work, reference -> new Members(universe, type, reference).newFilter()));
        }
        return new ReferenceFeed(type.order(), builder, work, reference -> {
            Members members = new Members(universe, type, reference);
            List<String> columns = type.schema().names();
            Demand ofMembers =
                    Demand.of(columns, order).withRows(Predicates.among(type.symbolColumn(), members.symbols()));
            return Project.of(builder.planner().push(input, ofMembers), columns)
                    .open(builder)
                    .map(type.order(), members::newFilter);
        });
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }
}
