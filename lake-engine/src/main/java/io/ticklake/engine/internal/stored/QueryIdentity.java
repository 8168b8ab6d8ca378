package io.ticklake.engine.internal.stored;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.bars.MakeBars;
import io.ticklake.engine.internal.operator.Merged;
import io.ticklake.engine.internal.operator.NoteSymbols;
import io.ticklake.engine.internal.operator.OnCalendar;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.operator.Wide;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.PredicateText;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.replay.RowHasher;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a table knows a query again. Neither hash has the inputs' versions, nor the query's range of time, which may move from
 * run to run.
 *
 * @param id of its tables, filters and steps. Runs with one id replace each other's rows.
 * @param definition also of all else that decides its rows: columns, calendars' hours and the inputs' specs
 */
record QueryIdentity(long id, long definition) {
    /** Calendars are compared on these dates, since one of the user's own may know any. */
    private static final LocalDate FIRST_DATE = LocalDate.EPOCH;

    private static final LocalDate END_DATE = LocalDate.of(2100, 1, 1);

    /** Tables in {@code lake} count by their name, so that a lake can be moved. */
    static QueryIdentity of(Plan plan, Schema columns, List<FileSet> inputs, String lake) {
        String steps = outline(plan, movableRange(plan), lake);
        String details = Dependencies.steps(plan)
                .map(step -> detailsOf(step, inputs))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
        String used = Planner.COLUMNS_ONLY
                .push(plan, Demand.of(columns.names(), Order.TOTAL))
                .steps()
                .filter(step -> !step.describe().equals(step.outline()))
                .map(Plan::describe)
                .collect(Collectors.joining("\n"));
        return new QueryIdentity(SpanHashes.hash(steps), SpanHashes.hash(steps + columns + used + details));
    }

    /** Rows that take their time from a bar's end lie on both edges of a range, so two ranges would share some. */
    private static TimeRange movableRange(Plan plan) {
        boolean timedByEnds = plan.steps()
                .filter(step -> step instanceof Wide || step instanceof Merged)
                .flatMap(step -> step.inputs().stream())
                .anyMatch(input -> input.type().isBars());
        return timedByEnds ? TimeRange.ALL : plan.type().bounds().range();
    }

    private static String outline(Plan step, TimeRange range, String lake) {
        String inputs = Dependencies.beneath(step)
                .map(input -> outline(input, range, lake))
                .collect(Collectors.joining(", "));
        if (step instanceof TableScan scan) {
            String table = scan.name().replaceFirst("@\\d+$", "");
            return (table.startsWith(lake) ? table.substring(lake.length()) : table) + " where "
                    + PredicateText.of(without(range, scan.predicate(), scan.type()));
        } else if (step instanceof Where where) {
            Predicate tests = without(range, where.condition().prunes(), where.type());
            Formula rest = where.condition().rest();
            return tests.isConstant(true) && rest == null
                    ? inputs
                    : "where " + PredicateText.of(tests) + " and " + rest + "(" + inputs + ")";
        }
        return step instanceof Project || step instanceof NoteSymbols ? inputs : step.outline() + "(" + inputs + ")";
    }

    /** A predicate without the bounds on time that are those of the range. */
    private static Predicate without(TimeRange range, Predicate predicate, RowType rows) {
        return Predicates.mapLeaves(predicate, leaf -> {
            Column column = leaf.column();
            if (!column.name().equals(rows.keys().time())
                    && !column.name().equals(rows.keys().start())) {
                return leaf;
            }
            // A bar may end exactly where the range does.
            boolean isEnd = rows.isBars() && column.name().equals(rows.keys().time());
            KeySet keys = leaf.keys();
            TimeRange hull = TimeRange.of(leaf, column);
            for (TimeRange side :
                    List.of(range.withoutEnd(), range.withoutStart().shift(0, isEnd ? 1 : 0))) {
                KeySet inside = side.asKeys(column.type());
                if (inside.equals(hull.withoutEnd().asKeys(column.type()))
                        || inside.equals(hull.withoutStart().asKeys(column.type()))) {
                    keys = keys.union(inside.complement());
                }
            }
            return Predicates.among(column, keys);
        });
    }

    private static String detailsOf(Plan step, List<FileSet> inputs) {
        if (step instanceof TableScan scan) {
            SourceSpec table = scan.files().table();
            return inputs.indexOf(scan.files()) + " "
                    + table.wallClock().zone() + " "
                    + new TreeMap<>(RowType.of(table).factsOf(table.schema()).toProperties());
        }
        TradingCalendar calendar = step instanceof MakeBars bars
                ? bars.spec().calendar()
                : step instanceof OnCalendar open ? open.calendar() : null;
        return calendar == null ? "" : calendar.session() + " " + hoursOf(calendar);
    }

    private static long hoursOf(TradingCalendar calendar) {
        return FIRST_DATE
                .datesUntil(END_DATE)
                .filter(date -> !date.isBefore(calendar.firstDate()) && !date.isAfter(calendar.lastDate()))
                .flatMap(date -> calendar.hoursOn(date).stream())
                .flatMap(hours -> Stream.of(hours.open(), hours.close()))
                .mapToLong(Instant::toEpochMilli)
                .reduce(0, (hash, millis) -> RowHasher.mix(hash + millis));
    }
}
