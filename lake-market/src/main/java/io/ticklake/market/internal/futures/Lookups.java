package io.ticklake.market.internal.futures;

import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers questions about the contracts with small reads of their own. Not thread-safe. */
final class Lookups {
    /** A search for a last price goes back this far in turn, and then to the beginning. */
    private static final List<Duration> SEARCH_STEPS =
            List.of(Duration.ofHours(1), Duration.ofDays(1), Duration.ofDays(4), Duration.ofDays(60));

    private final Contracts contracts;
    private final RowType type;
    private final Builder builder;

    Lookups(Contracts contracts, Builder builder) {
        this.contracts = contracts;
        this.type = contracts.given().type();
        this.builder = builder;
    }

    Optional<Holding> firstWithRows(List<Holding> holdings) {
        for (Holding holding : holdings) {
            if (holding.overlaps(contracts.range())) {
                if (anyRow(contracts.given(), holding.rowsIn(type))) {
                    return Optional.of(holding);
                }
                requireKnown(holding, contracts.range());
            }
        }
        return Optional.empty();
    }

    /** Refuses a contract without any row, if others have rows in its time. Rolls before and after the data do no harm. */
    void requireKnown(Holding holding, TimeRange range) {
        if (anyRow(contracts.given(), holding.times().intersect(range).asPredicate(type.timeColumn()))
                && !anyRow(contracts.history(), Contracts.rowsOf(holding.contract(), type))) {
            throw new InvalidInputException(
                    holding.series() + " rolls to " + holding.contract() + " at " + holding.roll()
                            + ", but no row has that symbol. Correct the roll, or leave out that series or time");
        }
    }

    /** A contract's last price in a column before a holding begins. */
    double lastPrice(String contract, String column, Holding next) {
        long roll = next.times().start();
        if (contracts.history().type().replayRange().end() < roll) {
            throw new InvalidInputException("The rows end before the roll of " + next.series() + " at " + next.roll()
                    + ", so its gap is not known. Put the range of time on the continuous series, not on its input");
        }
        List<Duration> steps = contracts.history().seeks() ? SEARCH_STEPS : List.of();
        long end = roll;
        for (int step = 0; step <= steps.size(); step++) {
            long start = step == steps.size()
                    ? Long.MIN_VALUE
                    : Times.plusClamped(roll, -steps.get(step).toNanos());
            double price = lastPriceIn(contract, column, new TimeRange(start, end));
            if (!Double.isNaN(price)) {
                return price;
            }
            end = start;
        }
        throw new InvalidInputException(
                contract + " has no " + column + " before " + next.series() + " rolls to " + next.contract() + " at "
                        + next.roll() + ", so the gap is not known. Correct the roll, or start after it");
    }

    /** NaN if there is none. */
    private double lastPriceIn(String contract, String column, TimeRange times) {
        String tradeFlag = type.meanings().within(type.schema()).tradeFlag();
        Plan plan = plan(
                contracts.history(),
                Contracts.rowsOf(contract, type).and(times.asPredicate(type.timeColumn())),
                Demand.of(PriceReader.columnsOf(type, column), Order.BY_SYMBOL)
                        .plus(Stream.ofNullable(tradeFlag).toList()));
        PriceReader prices = new PriceReader(plan.type(), column);
        ColumnView traded = ColumnView.of(plan.type().schema(), tradeFlag);
        double last = Double.NaN;
        try (Feed rows = plan.open(builder)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                prices.show(batch);
                traded.show(batch);
                for (int row = batch.size() - 1; row >= 0; row--) {
                    if (prices.hasPrice(row) && (traded.isNull(row) || traded.asLong(row) != 0)) {
                        last = prices.valueAt(row);
                        break;
                    }
                }
            }
        }
        return last;
    }

    private boolean anyRow(Plan rows, Predicate matching) {
        try (Feed feed = plan(rows, matching, Demand.of(List.of(), Order.NONE)).open(builder)) {
            return feed.next() != null;
        }
    }

    private Plan plan(Plan rows, Predicate matching, Demand demand) {
        return builder.planner().push(Where.of(rows, matching), demand);
    }
}
