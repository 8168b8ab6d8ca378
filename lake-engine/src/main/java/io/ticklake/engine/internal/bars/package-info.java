/** Bars: running sums for each symbol, in arrays and in replay order. */
@NullMarked
package io.ticklake.engine.internal.bars;

import org.jspecify.annotations.NullMarked;
