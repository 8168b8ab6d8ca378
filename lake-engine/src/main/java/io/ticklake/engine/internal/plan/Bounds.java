package io.ticklake.engine.internal.plan;

import io.ticklake.internal.filter.KeySet;

/**
 * What the filters so far say of a plan's rows.
 *
 * @param symbols all rows have one of these
 * @param range ticks lie in it; bars start in it and have ended by its end. It cuts the bars that are made of them.
 */
public record Bounds(KeySet symbols, TimeRange range) {
    public static final Bounds NONE = new Bounds(KeySet.FULL, TimeRange.ALL);
}
