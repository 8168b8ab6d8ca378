package io.ticklake.market.internal.history;

import io.ticklake.engine.internal.asof.AsOfJoin;
import io.ticklake.engine.internal.bars.MakeBars;
import io.ticklake.engine.internal.operator.Compute;
import io.ticklake.engine.internal.operator.Limit;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.TimeFilter;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.market.internal.universe.InUniverse;
import java.util.List;
import java.util.function.UnaryOperator;

/** Finds the plan in which to look up the prices before a dividend or a roll, which may lie outside the range of some rows. */
public final class PriceHistory {
    private PriceHistory() {}

    /** The rows without their range. */
    public static Plan of(Plan rows) {
        return withoutRange(rows, PriceHistory::of);
    }

    /** Also without the steps that leave these columns' earlier values alone. */
    public static Plan of(Plan rows, List<String> columns) {
        boolean passesThem = rows instanceof InUniverse
                || rows instanceof Project
                || rows instanceof Limit
                || rows instanceof AsOfJoin
                || (rows instanceof Compute step
                        && !columns.contains(step.column().name()));
        return passesThem && rows.inputs().get(0).type().schema().names().containsAll(columns)
                ? of(rows.inputs().get(0), columns)
                : withoutRange(rows, ticks -> of(ticks, ticks.type().schema().names()));
    }

    private static Plan withoutRange(Plan rows, UnaryOperator<Plan> historyOfTicks) {
        return TimeFilter.history(
                rows,
                step -> step instanceof MakeBars bars
                        ? MakeBars.of(
                                historyOfTicks.apply(bars.input()), bars.spec().timed())
                        : step);
    }
}
