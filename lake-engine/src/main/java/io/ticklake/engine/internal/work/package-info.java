/**
 * Threads and memory: how work runs side by side, in order and within the budget.
 *
 * <p>A lake has one {@code Resources}. {@code WorkerRing} runs a read's or a write's jobs as {@code Task}s, each paid
 * for from the {@code MemoryBudget}.
 */
@NullMarked
package io.ticklake.engine.internal.work;

import org.jspecify.annotations.NullMarked;
