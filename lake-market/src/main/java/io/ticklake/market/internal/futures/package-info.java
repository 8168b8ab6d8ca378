/**
 * Continuous futures as steps of a query.
 *
 * <p>Start at {@code Continuous}. It reads the rolls as a {@code Schedule} of holdings, {@code SeriesRows} picks each holding's
 * rows, and the {@code Stitcher} says how their prices move. {@code VolumeRolls} finds rolls where no table gives them.
 */
@NullMarked
package io.ticklake.market.internal.futures;

import org.jspecify.annotations.NullMarked;
