package io.ticklake.engine.internal.stored;

import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.LookAhead;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the input that some rows of a plan depend on. The planner knows that already: what it leaves of each table scan, once
 * it has pushed a demand for those rows down, is all that can change them. So no step needs a rule of its own here, and one
 * that passes no range down depends on everything.
 */
final class Dependencies {
    private Dependencies() {}

    /** A step's inputs, and the further plans that it looks rows up in. */
    static Stream<Plan> beneath(Plan step) {
        return Stream.concat(flowingInto(step), step.lookups().stream());
    }

    /** A step and all {@link #beneath} it. */
    static Stream<Plan> steps(Plan plan) {
        return Stream.concat(Stream.of(plan), beneath(plan).flatMap(Dependencies::steps));
    }

    /** The scans whose rows make those of the plan, which leaves out its reference data. */
    static Stream<TableScan> tickScans(Plan plan) {
        return plan instanceof TableScan scan
                ? Stream.of(scan)
                : flowingInto(plan).flatMap(Dependencies::tickScans);
    }

    /** Whether the rows that start in a range may depend on the times at which the plan's tables have changed. */
    static boolean reach(Plan plan, TimeRange rows, Function<FileSet, TimeSet> changes) {
        return reach(plan, rows.asPredicate(plan.type().startColumn()), changes);
    }

    /** The same for a day whose bars cover a known time. Only their end tells a step such as {@code prev} where it can stop. */
    static boolean reach(Plan plan, TimeRange day, TimeRange covered, Function<FileSet, TimeSet> changes) {
        Predicate ends =
                covered.withoutStart().shift(0, 1).asPredicate(plan.type().timeColumn());
        return reach(plan, day.asPredicate(plan.type().startColumn()).and(ends), changes);
    }

    private static boolean reach(Plan plan, Predicate rows, Function<FileSet, TimeSet> changes) {
        return reads(Planner.DEFAULT.push(plan, Demand.all(plan).withRows(rows)), Long.MAX_VALUE, changes);
    }

    /** The range in which the rows start that a plan reads of a table. */
    static TimeRange rangeRead(Plan plan, FileSet table) {
        return steps(Planner.DEFAULT.push(plan, Demand.all(plan)))
                .filter(step -> step instanceof TableScan scan && scan.files().equals(table))
                .map(step -> startsOf((TableScan) step))
                .reduce(TimeRange::span)
                .orElse(TimeRange.ALL);
    }

    private static boolean reads(Plan step, long end, Function<FileSet, TimeSet> changes) {
        if (step instanceof TableScan scan) {
            TimeSet changed = changes.apply(scan.files());
            TimeRange ends = TimeRange.of(scan.predicate(), scan.type().timeColumn());
            // A bar covers the moment before its end.
            return changed.overlaps(startsOf(scan).intersect(new TimeRange(Long.MIN_VALUE, end)))
                    && changed.overlaps(ends.shift(scan.type().isBars() ? -1 : 0, 0));
        }
        return flowingInto(step).anyMatch(input -> reads(input, end, changes))
                || step.lookups().stream().anyMatch(lookup -> reads(lookup, Math.min(end, lookupEnd(step)), changes));
    }

    /** Unless a step looks ahead, it looks up nothing from after its last row. A bar replays at the end of its ticks' range. */
    private static long lookupEnd(Plan step) {
        return step.type().lookAhead() != LookAhead.NONE
                ? Long.MAX_VALUE
                : Times.plusClamped(
                        tickScans(step).mapToLong(Dependencies::endOf).max().orElse(Long.MAX_VALUE), 1);
    }

    /** A stored bar may end long after the range in which it starts. */
    private static long endOf(TableScan scan) {
        List<FileEntry> bars = scan.type().isBars() ? scan.files().candidates(scan.predicate()) : List.of();
        return bars.stream()
                .mapToLong(file -> FileTimes.of(file, scan.files().table()).end())
                .reduce(startsOf(scan).end(), Math::max);
    }

    private static TimeRange startsOf(TableScan scan) {
        return TimeRange.of(scan.predicate(), scan.type().startColumn());
    }

    private static Stream<Plan> flowingInto(Plan step) {
        // The first input is always that of the rows, though a book may look back in that very plan.
        return Stream.concat(
                step.inputs().stream().limit(1),
                step.inputs().stream().skip(1).filter(input -> !step.lookups().contains(input)));
    }
}
