/** From a list of files to batches: pruning, fetching ahead and decoding on all cores. */
@NullMarked
package io.ticklake.engine.internal.scan;

import org.jspecify.annotations.NullMarked;
