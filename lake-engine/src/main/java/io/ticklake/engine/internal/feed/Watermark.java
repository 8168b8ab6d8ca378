package io.ticklake.engine.internal.feed;

import io.ticklake.ColumnType;
import io.ticklake.internal.Times;

/**
 * How far the feeds of a query may go. A feed gives all its rows from before the watermark and no other, and then null. If
 * the watermark is raised, the feed goes on. That happens only between two reads of the whole query.
 */
@FunctionalInterface
public interface Watermark {
    /** That of a query which ends with its data. */
    Watermark NONE = () -> Long.MAX_VALUE;

    /** In epoch nanoseconds. */
    long nanos();

    default boolean canRise() {
        return nanos() != Long.MAX_VALUE;
    }

    /** The first stored time that it has not passed. */
    default long in(ColumnType type) {
        long unit = canRise() ? Times.nanosPerUnit(type) : 1;
        return Math.floorDiv(nanos(), unit) + Long.signum(Math.floorMod(nanos(), unit));
    }

    /** Whether a stored time lies before it. Every time lies before {@link #NONE}. */
    default boolean hasPassed(long time, ColumnType type) {
        return !canRise() || time < in(type);
    }
}
