package io.ticklake.engine.internal.plan;

import io.ticklake.internal.filter.Predicate;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * What a consumer needs of a plan.
 *
 * @param columns the names of those that it reads. With an order, the columns that give the order come too.
 * @param rows what the rows that it uses satisfy. Others may be left out, but need not be, so the consumer still tests.
 */
public record Demand(Set<String> columns, Predicate rows, Order order) {
    /** Every row of some columns. */
    public static Demand of(Collection<String> columns, Order order) {
        return new Demand(Set.copyOf(columns), Predicate.constant(true), order);
    }

    /** Every row and column, in replay order. */
    public static Demand all(Plan plan) {
        return of(plan.type().schema().names(), Order.TOTAL);
    }

    public Demand plus(Collection<String> more) {
        Set<String> all = new HashSet<>(columns);
        all.addAll(more);
        return new Demand(Set.copyOf(all), rows, order);
    }

    public Demand withRows(Predicate wanted) {
        return new Demand(columns, wanted, order);
    }

    public Demand atLeast(Order needed) {
        return needed.compareTo(order) > 0 ? new Demand(columns, rows, needed) : this;
    }

    /**
     * What a step may pass down if it keeps state for each series of its input: it can do without other series and without
     * later rows, but needs the earlier ones, in order.
     */
    public Demand forState(RowType input) {
        Predicate untilThen =
                TimeRange.of(rows, input.timeColumn()).withoutStart().asPredicate(input.timeColumn());
        return plus(input.series())
                .withRows(Predicates.restrict(rows, input.series()).and(untilThen))
                .atLeast(Order.BY_SYMBOL);
    }
}
