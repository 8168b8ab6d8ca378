/** Where dividends and rolls look up the prices from before a range of time. */
@NullMarked
package io.ticklake.market.internal.history;

import org.jspecify.annotations.NullMarked;
