/** Markets on top of the lake. Start at {@link io.ticklake.market.Books}, which rebuilds order books from their events. */
@NullMarked
package io.ticklake.market;

import org.jspecify.annotations.NullMarked;
