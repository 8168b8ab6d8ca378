/**
 * From a list of files to batches: pruning, fetching ahead and decoding on all cores.
 *
 * <p>Start at {@code FileSet}. {@code ScanPlanner} makes jobs of its row groups, {@code ReadAhead} runs them, and a
 * {@code ScanReader} does one.
 */
@NullMarked
package io.ticklake.engine.internal.scan;

import org.jspecify.annotations.NullMarked;
