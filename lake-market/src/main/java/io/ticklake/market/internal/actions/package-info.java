/**
 * Adjusts prices for splits and dividends, and follows companies through changes of ticker.
 *
 * <p>{@code Companies} says who holds a ticker when. Before a read, {@code LastPrices} finds the price beside each dividend, and
 * {@code Factors} multiplies the actions out from the anchor. So {@code AdjustStep} keeps no state, and runs on the workers.
 */
@NullMarked
package io.ticklake.market.internal.actions;

import org.jspecify.annotations.NullMarked;
