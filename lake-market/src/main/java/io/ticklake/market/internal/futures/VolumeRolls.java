package io.ticklake.market.internal.futures;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.engine.internal.bars.BarInputs;
import io.ticklake.engine.internal.bars.MakeBars;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.operator.Relabel;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.OrderKeys;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.Hidden;
import io.ticklake.internal.filter.Predicate;
import java.time.Duration;
import java.util.List;

/**
 * The rolls of a series that follows the most traded contract. Each is at the end of the session that decided it.
 *
 * @param input each contract's bar of each session
 */
public record VolumeRolls(Plan input, String series, RowType type) implements Followable {
    static final String TIME = "ts";
    static final String VOLUME = "volume";

    /** From all sessions, whatever the rows' range of time, so that a series is the same wherever a read of it starts. */
    public static VolumeRolls of(Contracts contracts, String series) {
        RowType rows = contracts.history().type();
        if (series.isBlank()) {
            throw new InvalidInputException("A continuous series needs a name, such as ES");
        }
        String size = BarInputs.sizeOf(rows.schema(), rows.meanings())
                .orElseThrow(() -> new InvalidInputException("Rolling by volume needs a size, and these rows have only "
                        + String.join(", ", rows.schema().names()) + ". For quotes, take the rolls of their trades"));
        Bars daily = Bars.every(Duration.ofDays(1));
        // Only the volume counts, so the size stands in for a tick's price, which then need not be read.
        Plan sessions = MakeBars.of(
                Relabel.bySymbolAlone(contracts.history()),
                Hidden.BAR_SPEC.of(rows.isBars() ? daily : daily.price(size)));
        Schema columns = Schema.of(
                Column.required(TIME, sessions.type().timeColumn().type()),
                Column.required(Continuous.SYMBOL, ColumnType.STRING),
                Column.required(Continuous.CONTRACT, ColumnType.STRING));
        RowType type = sessions.type()
                .withRows(columns, new OrderKeys(TIME, null, Continuous.SYMBOL, null), ColumnMeanings.TICKS)
                .withBounds(Bounds.NONE);
        return new VolumeRolls(sessions, series, type);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public String describe() {
        return "roll " + series + " by volume";
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        Predicate untilThen = TimeRange.of(demand.rows(), type.timeColumn())
                .withoutStart()
                .asPredicate(input.type().timeColumn());
        return new VolumeRolls(
                planner.push(input, Demand.of(List.of(VOLUME), Order.TOTAL).withRows(untilThen)), series, type);
    }

    @Override
    public Feed open(Builder builder) {
        return new MappedFeed(input.open(builder), type.order(), new VolumeRoller(this, builder.grant()));
    }
}
