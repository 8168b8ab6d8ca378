package io.ticklake.engine.internal.asof;

import io.ticklake.Filter;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Relabel;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.PredicateText;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.util.List;

/**
 * Each series' last row among those that are early enough, in replay order. Rows that tie go by their series.
 *
 * @param early a range of the time column
 * @param fills whether each column shows its last value that is not null
 */
public record LastRows(Plan input, Predicate early, boolean fills) implements Plan {
    /** The rows that a tick at this time would get under a rule. */
    public static LastRows of(Plan input, Instant time, AsOfRule rule) {
        if (rule.forward()
                || rule.sequenced()
                || rule.against() != null
                || !rule.offset().isZero()) {
            throw new InvalidInputException(
                    "The last rows before a time take no offset, direction, symbol or sequence");
        }
        String column = input.type().timeColumn().name();
        Filter early = rule.strict() ? Filter.less(column, time) : Filter.atMost(column, time);
        if (rule.tolerance() != null && time.isAfter(Instant.MIN.plus(rule.tolerance()))) {
            early = early.and(Filter.atLeast(column, time.minus(rule.tolerance())));
        }
        return new LastRows(
                Relabel.by(input, rule.series()),
                Condition.bind(early, input.type().scope()).prunes(),
                rule.fills());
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
        return "last row of each series where " + PredicateText.of(early) + (fills ? ", filled" : "");
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        List<String> series = type().series();
        Demand passed =
                new Demand(demand.columns(), Predicates.restrict(demand.rows(), series), Order.BY_SYMBOL).plus(series);
        return new LastRows(planner.push(input, passed), early, fills);
    }

    @Override
    public Feed open(Builder builder) {
        return new LastRowsFeed(this, builder.part("Searching for the last rows"));
    }
}
