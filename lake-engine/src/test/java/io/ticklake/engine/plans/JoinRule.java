package io.ticklake.engine.plans;

import io.ticklake.AsOf;
import java.time.Duration;
import java.util.List;

/**
 * The parts of an {@link AsOf}, for the model to read.
 *
 * @param within null for any age
 * @param against null for the trade's own symbol
 */
record JoinRule(
        boolean strict,
        Duration within,
        boolean fill,
        boolean bySequence,
        List<String> by,
        String against,
        Duration offset,
        boolean forward) {
    AsOf toAsOf() {
        AsOf rule = strict ? AsOf.strictlyBefore() : AsOf.inclusive();
        rule = within == null ? rule : rule.within(within);
        rule = fill ? rule.fill() : rule;
        rule = bySequence ? rule.bySequence() : rule;
        rule = against == null ? rule : rule.against(against);
        rule = forward ? rule.forward() : rule;
        return rule.by(by.toArray(String[]::new)).offset(offset);
    }

    boolean looksAhead() {
        return forward ? within == null || offset.plus(within).toNanos() > 0 : offset.toNanos() > 0;
    }

    boolean isNearEnough(long quoteTime, long wantedTime) {
        return within == null || Math.abs(wantedTime - quoteTime) <= within.toNanos();
    }
}
