package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.SymbolsSeen;
import io.ticklake.internal.filter.KeySet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Adds the symbols of a scan's rows to the query's {@link ScanStatistics}, so that a misspelt one is reported.
 *
 * @param scan the same object wherever this scan is opened
 */
public record NoteSymbols(Plan input, Object scan, Consumer<List<String>> listener) implements Followable {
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
        return "report the symbols that have no row";
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        KeySet symbols = type().filtered(demand.rows()).bounds().symbols();
        if (!new SymbolsSeen(symbols, listener).expectsAny()) {
            return planner.push(input, demand);
        }
        // If only one symbol can match, any row is a row of it.
        List<String> needed = symbols.edges().size() > 2 ? type().series().subList(0, 1) : List.of();
        return new NoteSymbols(planner.push(input, demand.plus(needed)), scan, listener);
    }

    @Override
    public Feed open(Builder builder) {
        SymbolsSeen seen = builder.statistics().symbolsOf(scan, type().bounds().symbols(), listener);
        RowOrder order = type().order();
        BatchStep note = batch -> {
            if (order.symbol() == RowOrder.NONE) {
                seen.seeWhere(only -> true);
            } else {
                seen.see(batch.bytes(order.symbol()));
            }
            return batch;
        };
        return input.open(builder).map(order, () -> note);
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }
}
