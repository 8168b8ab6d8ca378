package io.ticklake.engine.internal.work;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs side by side and hands them back in the order of their start. A worker goes round: {@link #acquire}, {@link
 * #start}, {@link #awaitOldest}, {@link #recycle}. There are as many as the threads can keep busy and the budget can pay
 * for, and always one. Only one thread may drive it.
 */
public final class WorkerRing<W extends Worker> implements AutoCloseable {
    private final Resources resources;
    private final Supplier<W> factory;
    private final String purpose;
    private final int maxWorkers;
    private final IdentityHashMap<W, MemoryBudget.Reservation> workers = new IdentityHashMap<>();
    private final Deque<W> idle = new ArrayDeque<>();
    private final Deque<Task<W>> running = new ArrayDeque<>();

    /** {@code purpose} names a job in the error that says it cannot fit the budget. */
    public WorkerRing(Resources resources, String purpose, Supplier<W> factory) {
        this.resources = resources;
        this.factory = factory;
        this.purpose = purpose;
        // One for each thread, one whose result is in use, and one that evens out jobs of unequal size.
        this.maxWorkers =
                resources.options().threads() == 1 ? 1 : resources.options().threads() + 2;
    }

    /** A worker for a job that needs this much memory; null if an earlier job has to be taken back first. */
    public @Nullable W acquire(long bytes) {
        boolean alone = idle.size() == workers.size();
        if (idle.isEmpty()) {
            if (workers.size() == maxWorkers) {
                return null;
            }
            W fresh = factory.get();
            workers.put(fresh, resources.memory().reservation());
            idle.addLast(fresh);
        }
        MemoryBudget.Reservation reservation = requireNonNull(workers.get(idle.getFirst()));
        if (reservation.tryGrowTo(bytes)) {
            return idle.removeFirst();
        } else if (!alone) {
            return null;
        }
        while (idle.size() > 1) {
            W spare = idle.removeLast();
            requireNonNull(workers.remove(spare)).close();
            spare.close();
        }
        reservation.require(bytes, purpose);
        return idle.removeFirst();
    }

    public void start(W worker, Runnable job) {
        running.addLast(resources.compute(() -> {
            job.run();
            return worker;
        }));
    }

    public boolean hasRunning() {
        return !running.isEmpty();
    }

    /** The worker of the earliest job, once that is done; throws what the job threw. */
    public W awaitOldest() {
        return running.removeFirst().join();
    }

    public void recycle(W worker) {
        idle.addFirst(worker);
    }

    /** Waits for the jobs that have begun, drops the others, and closes every worker. */
    @Override
    public void close() {
        Task.abandonAll(running);
        running.clear();
        workers.forEach((worker, reservation) -> {
            reservation.close();
            worker.close();
        });
        workers.clear();
        idle.clear();
    }
}
