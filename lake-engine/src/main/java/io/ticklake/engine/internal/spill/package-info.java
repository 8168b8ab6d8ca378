/**
 * Sorting more rows than fit in memory, for large writes and for replays of many files that overlap in time.
 *
 * <p>{@code SpilledRuns} keeps sorted runs in a {@code SpillFile}, as {@code SpillBlock}s that a {@code BlockCodec} packs.
 * {@code RunMerge} reads them back as one stream.
 */
@NullMarked
package io.ticklake.engine.internal.spill;

import org.jspecify.annotations.NullMarked;
