/**
 * Threads and memory: how work runs side by side, in order and within the budget.
 *
 * <p>A lake has one {@code Resources}. Each query or write takes a {@code Grant} from its {@code MemoryBudget}.
 * {@code WorkerRing} runs that operation's jobs as {@code Task}s, each paid for from the grant.
 */
@NullMarked
package io.ticklake.engine.internal.work;

import org.jspecify.annotations.NullMarked;
