package io.ticklake.market.internal.query;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.OrderKeys;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.Durations;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.Predicate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The best levels of each series' book, at each instant at which they changed.
 *
 * @param input the events of the range
 * @param interval in stored units; events count as of its next multiple. It is 1 where the book is not sampled.
 */
public record TopLevels(
        Plan input,
        TimeRange range,
        EventSource events,
        int depth,
        long interval,
        Consumer<Map<String, Long>> unknownOrders,
        RowType type)
        implements Followable {
    static final String TIME = "ts";
    static final String SYMBOL = "symbol";

    private static final int MAX_DEPTH = 1000;
    private static final Duration MAX_INTERVAL = Duration.ofDays(366);

    /** Also the filter on time that was taken off the events. */
    public static Plan of(
            EventSource events, int depth, @Nullable Duration every, Consumer<Map<String, Long>> unknownOrders) {
        RowType rows = events.type();
        long unit = Times.nanosPerUnit(rows.timeColumn().type());
        if (depth < 1 || depth > MAX_DEPTH) {
            throw new InvalidInputException("A book's depth must be 1 to " + MAX_DEPTH + ", not " + depth);
        } else if (every != null
                && (every.isNegative()
                        || every.isZero()
                        || every.compareTo(MAX_INTERVAL) > 0
                        || every.toNanos() % unit != 0)) {
            throw new InvalidInputException("A book is sampled at a whole number of " + (unit == 1 ? "nano" : "micro")
                    + "seconds, from one up to a year, and not at " + every);
        }
        List<Column> columns = new ArrayList<>(
                List.of(Column.required(TIME, rows.timeColumn().type()), Column.required(SYMBOL, ColumnType.STRING)));
        rows.meanings().series().forEach(name -> columns.add(rows.schema().column(name)));
        columns.addAll(TopRecords.columns(depth, events.columns().units()));
        RowType type = rows.withRows(
                        new Schema(columns),
                        new OrderKeys(TIME, null, SYMBOL, null),
                        ColumnMeanings.TICKS
                                .withSeries(rows.meanings().series())
                                .withTwoSided(true))
                .withBounds(new Bounds(rows.bounds().symbols(), TimeRange.ALL));
        long interval = every == null ? 1 : every.toNanos() / unit;
        return Where.of(
                new TopLevels(events.history(), TimeRange.ALL, events, depth, interval, unknownOrders, type),
                Predicates.among(type.timeColumn(), events.times()));
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public List<Plan> lookups() {
        return List.of(events.history());
    }

    @Override
    public String describe() {
        long nanos = interval * Times.nanosPerUnit(type.timeColumn().type());
        return "book of depth " + depth + (interval == 1 ? "" : " every " + Durations.spell(Duration.ofNanos(nanos)))
                + (range.hasStart() ? ", rebuilt from each series' last reset" : "");
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        RowType rows = events.type();
        TimeRange needed = eventsFor(TimeRange.of(demand.rows(), type.timeColumn()));
        Predicate ofSeries = Predicates.mapLeaves(
                Predicates.restrict(demand.rows(), type.series()),
                leaf -> leaf.column().name().equals(SYMBOL)
                        ? Predicates.among(rows.symbolColumn(), leaf.keys())
                        : leaf);
        Plan planned = planner.push(
                Where.of(input, needed.asPredicate(rows.timeColumn()).and(ofSeries)), events.demand(Order.TOTAL));
        List<Column> wanted = type.schema().columns().stream()
                .filter(column ->
                        demand.plus(type.series()).plus(List.of(TIME)).columns().contains(column.name()))
                .toList();
        return new TopLevels(
                planned,
                range.intersect(needed),
                events.restrictedTo(ofSeries),
                depth,
                interval,
                unknownOrders,
                type.withSchema(new Schema(wanted)));
    }

    @Override
    public Feed open(Builder builder) {
        return new TopFeed(input.open(builder), this, builder);
    }

    @Override
    public boolean seeks() {
        return events.history().seeks();
    }

    /** The time of the row that shows an event, both as stored. */
    long instantOf(long time) {
        return interval == 1 ? time : time + Math.floorMod(-time, interval);
    }

    /** The events that make the rows of a range, given the books as they were before. */
    private TimeRange eventsFor(TimeRange wanted) {
        if (!wanted.hasStart() || !seeks()) {
            return wanted.withoutStart();
        }
        ColumnType time = type.timeColumn().type();
        long sampleBefore = wanted.startIn(time) - 1 - Math.floorMod(wanted.startIn(time) - 1, interval);
        return new TimeRange(TimeRange.nanosOf(sampleBefore + 1, time), wanted.end());
    }
}
