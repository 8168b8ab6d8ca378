/**
 * Bars of ticks or of shorter bars, over any plan.
 *
 * <p>Start at {@code MakeBars}. {@code BarFeed} drives a {@code BarBuilder}, which keeps one {@code OpenBar} for each series
 * and finds its edges on a {@code BarGrid}, which lays them over the open hours of a {@code Timetable}.
 */
@NullMarked
package io.ticklake.engine.internal.bars;

import org.jspecify.annotations.NullMarked;
