package io.ticklake.market.internal.futures;

import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;

/**
 * The time in which a series follows one contract.
 *
 * @param index its place among the holdings of its series
 * @param roll when it begins
 * @param times when its rows replay. A bar counts by its last moment, so one that straddles a roll is the new contract's.
 */
record Holding(String series, int index, String contract, Instant roll, TimeRange times) {
    boolean overlaps(TimeRange range) {
        TimeRange both = times.intersect(range);
        return both.start() < both.end();
    }

    /** True for its rows among those of all contracts. */
    Predicate rowsIn(RowType contracts) {
        return Contracts.rowsOf(contract, contracts).and(times.asPredicate(contracts.timeColumn()));
    }
}
