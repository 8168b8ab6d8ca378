package io.ticklake.engine.internal.operator;

import io.ticklake.Column;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A plan's filters on time, taken out of it. A step that needs earlier rows than those asked for, as an order book does, reads
 * {@link #unfiltered} and applies {@link #times} to its own rows.
 *
 * @param unfiltered the plan without them. Those beneath a step that counts or combines rows stay in it.
 * @param times the stored times that they let through
 */
public record TimeFilter(Plan unfiltered, KeySet times) {
    public static TimeFilter takeFrom(Plan plan) {
        return takeFrom(plan, plan.type().timeColumn(), UnaryOperator.identity());
    }

    /** The plan without its filters on time, nor those on the start of its bars. */
    public static Plan history(Plan plan) {
        return history(plan, UnaryOperator.identity());
    }

    /** The same, with another step in place of the one beneath which the filters would stay. */
    public static Plan history(Plan plan, UnaryOperator<Plan> substitute) {
        return takeFrom(takeFrom(plan).unfiltered, plan.type().startColumn(), substitute).unfiltered;
    }

    private static TimeFilter takeFrom(Plan plan, Column time, UnaryOperator<Plan> substitute) {
        if (plan instanceof TableScan scan) {
            Predicate others = withoutTestOf(time, scan.predicate());
            RowType type = scan.type().withBounds(Bounds.NONE).filtered(others);
            return new TimeFilter(
                    new TableScan(scan.name(), scan.files(), others, scan.order(), type),
                    testOf(time, scan.predicate()));
        } else if (plan instanceof Where where && !where.looksBack()) {
            TimeFilter below = takeFrom(where.input(), time, substitute);
            Condition condition = where.condition();
            return new TimeFilter(
                    Where.of(
                            below.unfiltered, new Condition(withoutTestOf(time, condition.prunes()), condition.rest())),
                    below.times.intersect(testOf(time, condition.prunes())));
        } else if (plan instanceof Compute compute && !compute.formula().looksBack()) {
            return beneath(
                    plan,
                    time,
                    substitute,
                    (input, type) -> new Compute(input, compute.column(), compute.formula(), type));
        } else if (plan instanceof NoteSymbols note) {
            return beneath(
                    plan, time, substitute, (input, type) -> new NoteSymbols(input, note.scan(), note.listener()));
        } else if (plan instanceof OnCalendar step) {
            return beneath(plan, time, substitute, (input, type) -> new OnCalendar(input, step.calendar()));
        } else if (plan instanceof Project) {
            return beneath(plan, time, substitute, Project::new);
        } else if (plan instanceof Relabel) {
            return beneath(plan, time, substitute, Relabel::new);
        }
        return new TimeFilter(substitute.apply(plan), KeySet.FULL);
    }

    /** For a step that keeps every row, which is made anew over its unfiltered input. */
    private static TimeFilter beneath(
            Plan step, Column time, UnaryOperator<Plan> substitute, BiFunction<Plan, RowType, Plan> remake) {
        TimeFilter below = takeFrom(step.inputs().get(0), time, substitute);
        RowType type = step.type().withBounds(below.unfiltered.type().bounds());
        return new TimeFilter(remake.apply(below.unfiltered, type), below.times);
    }

    private static KeySet testOf(Column time, Predicate predicate) {
        return terms(predicate)
                .filter(term -> tests(time, term))
                .map(term -> ((Predicate.Leaf) term).keys())
                .reduce(KeySet.FULL, KeySet::intersect);
    }

    private static Predicate withoutTestOf(Column time, Predicate predicate) {
        return Predicate.join(
                true, terms(predicate).filter(term -> !tests(time, term)).toList());
    }

    private static Stream<Predicate> terms(Predicate predicate) {
        return predicate instanceof Predicate.Junction all && all.conjunction()
                ? all.terms().stream()
                : Stream.of(predicate);
    }

    private static boolean tests(Column time, Predicate term) {
        return term instanceof Predicate.Leaf leaf && leaf.column().name().equals(time.name());
    }
}
