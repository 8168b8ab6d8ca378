/**
 * Replay: time is cut into windows, each read and sorted on its own core, then walked by a cursor.
 *
 * <p>Start at {@code OrderedRows}: {@code WindowPlanner} cuts, and a {@code WindowReader} reads and sorts. That is one
 * {@code Feed}; {@code Merge} interleaves several, and a strategy holds a {@code ReplayCursor} or {@code ReplayBatches}.
 */
@NullMarked
package io.ticklake.engine.internal.replay;

import org.jspecify.annotations.NullMarked;
