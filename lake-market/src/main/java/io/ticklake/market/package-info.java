/**
 * Markets on top of the lake. {@link io.ticklake.market.Books} rebuilds order books from their events, {@link
 * io.ticklake.market.Actions} adjusts for splits and dividends, and {@link io.ticklake.market.Universe} keeps a study to the
 * symbols of its time. {@link io.ticklake.market.Calendars} says when markets are open.
 */
@NullMarked
package io.ticklake.market;

import org.jspecify.annotations.NullMarked;
