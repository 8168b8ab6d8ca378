/**
 * As-of joins and last values, over any plan.
 *
 * <p>Start at {@code AsOfJoin}. {@code QuotesInForce} walks the quotes beside the trades, after {@code BackwardSearch} has
 * found those in force at the first trade.
 */
@NullMarked
package io.ticklake.engine.internal.asof;

import org.jspecify.annotations.NullMarked;
