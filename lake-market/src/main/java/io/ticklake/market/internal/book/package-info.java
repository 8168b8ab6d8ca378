/**
 * One order book in memory, which knows nothing of batches or plans.
 *
 * <p>Start at {@code Book}. Each {@code Side} is a sorted array of {@code Level}s, and an {@code OrderIndex} finds an order's
 * place in its level's queue.
 */
@NullMarked
package io.ticklake.market.internal.book;

import org.jspecify.annotations.NullMarked;
