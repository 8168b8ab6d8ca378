package io.ticklake.market.internal.futures;

import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.market.internal.history.PriceHistory;
import java.util.stream.Stream;

/**
 * The rows of all contracts, as the user gave them. No later filter changes them, so gaps and anchors stay where they are.
 *
 * @param history the same without their range of time, since a roll's prices may lie outside it
 */
public record Contracts(Plan given, Plan history) {
    public static Contracts of(Plan rows) {
        rows.type().requireOrderable();
        return new Contracts(rows, PriceHistory.of(rows));
    }

    /** True for the rows of one contract. */
    static Predicate rowsOf(String contract, RowType rows) {
        return Predicates.among(rows.symbolColumn(), Predicates.setOf(Stream.of(Key.of(Values.utf8(contract)))));
    }

    /** When the given rows may replay. */
    TimeRange range() {
        return given.type().replayRange();
    }
}
