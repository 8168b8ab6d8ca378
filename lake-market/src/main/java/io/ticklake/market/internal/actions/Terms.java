package io.ticklake.market.internal.actions;

import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.internal.EnumNames;
import io.ticklake.market.Dividends;
import java.time.Instant;

/**
 * What an adjustment is measured by.
 *
 * @param anchor in epoch nanoseconds. Prices, sizes and names are as they were then, after any action of that very instant.
 * @param history the rows of all times whose prices the dividends are measured against
 * @param price that column of them
 */
public record Terms(Plan actions, Companies companies, long anchor, Dividends dividends, Plan history, String price) {
    /** The same for all rows whose prices can be compared. */
    String describe() {
        return "adjusted to " + Instant.EPOCH.plusNanos(anchor) + " (dividends: " + EnumNames.spell(dividends) + ")";
    }
}
