/** Keeps the rows of symbols while they are members of a universe. */
@NullMarked
package io.ticklake.market.internal.universe;

import org.jspecify.annotations.NullMarked;
