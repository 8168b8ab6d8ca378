package io.ticklake.market.internal.futures;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.LookAhead;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.OrderKeys;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the contracts that each series follows, under the series' name and with the contract as a last column.
 *
 * @param input the contracts' rows. Only the rolls can tell which of them are needed, so it is narrowed again as it is read.
 * @param range when the rows that are wanted replay
 * @param order the order that they are wanted in: none, or the total one, since a series' rows come from several symbols
 */
public record Continuous(
        Plan input, Plan rolls, Contracts contracts, Stitching stitching, TimeRange range, Order order, RowType type)
        implements Followable {
    public static final String SYMBOL = "symbol";
    public static final String CONTRACT = "contract";

    public static Continuous of(Contracts contracts, Plan rolls, Stitching stitching) {
        RowType rows = contracts.given().type();
        for (String name : List.of(SYMBOL, CONTRACT)) {
            if (rows.schema().find(name).isPresent()
                    && !rows.schema().column(name).equals(rows.symbolColumn())) {
                throw new InvalidInputException("A continuous series gets a column '" + name
                        + "', which these rows have already. Leave it out with select; each contract must have its own "
                        + rows.symbolColumn().name());
            }
        }
        LookAhead lookAhead = stitching.anchorNanos() > rows.bounds().range().start()
                ? LookAhead.UNANNOUNCED
                : rows.lookAhead().and(rolls.type().lookAhead());
        RowType type = typeOf(rows, rolls, stitching, lookAhead, stitching.adjustmentOf(rows));
        return new Continuous(contracts.given(), rolls, contracts, stitching, contracts.range(), Order.TOTAL, type);
    }

    /** Refuses rows that cannot be rolls. */
    public static void requireRolls(RowType rolls) {
        rolls.requireOrderable();
        if (!BarColumns.has(rolls.schema(), CONTRACT, type -> type.equals(ColumnType.STRING) || type.isInteger())) {
            throw new InvalidInputException("Rolls need a column '" + CONTRACT
                    + "' that holds the symbol of a contract, and these have " + rolls.schema());
        }
    }

    private static RowType typeOf(
            RowType rows, Plan rolls, Stitching stitching, LookAhead lookAhead, @Nullable String adjustment) {
        List<Column> columns = new ArrayList<>();
        for (Column column : rows.schema().columns()) {
            if (column.equals(rows.symbolColumn())) {
                columns.add(Column.required(SYMBOL, ColumnType.STRING));
            } else if (stitching.prices().contains(column.name())) {
                columns.add(new Column(column.name(), ColumnType.DOUBLE, column.nullable()));
            } else {
                columns.add(column);
            }
        }
        columns.add(Column.required(CONTRACT, ColumnType.STRING));
        OrderKeys keys = rows.keys();
        // The orders of one contract do not continue the book of another.
        ColumnMeanings meanings = rows.meanings().withBook(null).withAdjustment(adjustment);
        return rows.withRows(
                        new Schema(columns),
                        new OrderKeys(keys.time(), keys.sequence(), SYMBOL, keys.start()),
                        meanings)
                .withBounds(new Bounds(
                        rolls.type().bounds().symbols(), rows.bounds().range()))
                .withLookAhead(lookAhead);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input, rolls);
    }

    @Override
    public List<Plan> lookups() {
        return List.of(rolls, contracts.history());
    }

    @Override
    public boolean accumulates() {
        return stitching.method() != Stitching.Method.NONE;
    }

    @Override
    public String describe() {
        return "continuous series, reading each contract while it is followed; " + stitching.describe();
    }

    @Override
    public String outline() {
        return "continuous series; " + stitching.outline();
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        RowType rows = input.type();
        Stitching wanted = stitching.within(demand.columns());
        Order wantedOrder = demand.order() == Order.NONE ? Order.NONE : Order.TOTAL;
        Demand passed = new Demand(demand.columns(), inputRowsFor(demand.rows()), wantedOrder)
                .plus(rows.keys().names())
                .plus(wanted.prices().stream()
                        .flatMap(price -> PriceReader.columnsOf(rows, price).stream())
                        .toList());
        Plan planned = Project.of(
                planner.push(input, passed),
                rows.schema().names().stream()
                        .filter(passed.columns()::contains)
                        .toList());
        TimeRange times = range.intersect(type.filtered(demand.rows()).replayRange())
                .intersect(TimeRange.of(demand.rows(), type.timeColumn()));
        Plan needed = rollsFor(Predicates.keysOf(demand.rows(), SYMBOL), times, planner);
        return new Continuous(
                planned,
                needed,
                contracts,
                wanted,
                times,
                wantedOrder,
                typeOf(
                        planned.type(),
                        needed,
                        wanted,
                        type.lookAhead(),
                        type.meanings().adjustment()));
    }

    @Override
    public Feed open(Builder builder) {
        return new ContinuousFeed(this, builder);
    }

    @Override
    public boolean seeks() {
        return input.seeks() && rolls.seeks();
    }

    /** A test of the contract is one of the input's symbol. Those of the series and of stitched prices say nothing of the input. */
    private Predicate inputRowsFor(Predicate rows) {
        return Predicates.mapLeaves(rows, leaf -> {
            String column = leaf.column().name();
            if (column.equals(CONTRACT)) {
                return Predicates.among(input.type().symbolColumn(), leaf.keys());
            }
            return column.equals(SYMBOL) || stitching.prices().contains(column) ? Predicate.constant(true) : leaf;
        });
    }

    /** The rolls of some series, up to the last row or the anchor. */
    private Plan rollsFor(KeySet series, TimeRange times, Planner planner) {
        RowType rows = rolls.type();
        long end = Math.max(times.end(), Times.plusClamped(stitching.anchorNanos(), 1));
        Predicate needed = Predicates.among(rows.symbolColumn(), series)
                .and(new TimeRange(Long.MIN_VALUE, end).asPredicate(rows.timeColumn()));
        return planner.push(
                Where.of(rolls, needed),
                Demand.of(List.of(rows.schema().column(CONTRACT).name()), Order.TOTAL));
    }
}
