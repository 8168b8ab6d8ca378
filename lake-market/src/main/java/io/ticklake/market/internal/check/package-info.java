/** Checks of market data. {@link io.ticklake.market.internal.check.Checker} reads the rows once and shows each batch to each rule. */
@NullMarked
package io.ticklake.market.internal.check;

import org.jspecify.annotations.NullMarked;
