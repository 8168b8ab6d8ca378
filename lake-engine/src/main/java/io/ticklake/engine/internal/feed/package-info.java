/**
 * Streams of batches: what every operator takes and gives.
 *
 * <p>Start at {@code Feed}. A {@code BatchStep} is work that needs one batch alone, and so can run on a worker.
 */
@NullMarked
package io.ticklake.engine.internal.feed;

import org.jspecify.annotations.NullMarked;
