package io.ticklake.engine.internal.work;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A query's or a write's share of the lake's memory, or a named part of one. The parts that are open share what their
 * parent has evenly. Thread-safe.
 */
public final class Grant implements AutoCloseable {
    private final MemoryBudget budget;
    private final @Nullable Grant parent;
    private final String name;
    private final AtomicInteger openParts = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();

    Grant(MemoryBudget budget, @Nullable Grant parent, String name) {
        this.budget = budget;
        this.parent = parent;
        this.name = name;
    }

    /** A part for something that fills whatever memory it is given, such as a table scan. The caller closes it. */
    public Grant part(String partName) {
        openParts.incrementAndGet();
        return new Grant(budget, this, partName);
    }

    /** The memory to plan for now. */
    public long bytes() {
        return parent == null ? budget.planningBytes() : parent.bytes() / Math.max(1, parent.openParts.get());
    }

    /** Where a structure that grows charges itself. The caller closes it. */
    public MemoryBudget.Reservation reservation() {
        return budget.reservation();
    }

    /** Throws if the work is to stop. Long loops call it once a batch. */
    public void requireNotCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException(name + " was interrupted");
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true) && parent != null) {
            parent.openParts.decrementAndGet();
        }
    }
}
