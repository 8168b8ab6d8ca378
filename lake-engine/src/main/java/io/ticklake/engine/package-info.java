/** Where a program starts: {@code TickLake.open}. */
@NullMarked
package io.ticklake.engine;

import org.jspecify.annotations.NullMarked;
