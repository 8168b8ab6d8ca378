/**
 * State for each series: dense ids for the values of its columns, and what several operators keep under those ids.
 *
 * <p>Start at {@code SeriesIds}.
 */
@NullMarked
package io.ticklake.engine.internal.series;

import org.jspecify.annotations.NullMarked;
