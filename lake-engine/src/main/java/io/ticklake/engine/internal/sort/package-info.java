/** Stable sorts of row numbers, in linear time on everyday data and with reused scratch arrays. */
@NullMarked
package io.ticklake.engine.internal.sort;

import org.jspecify.annotations.NullMarked;
