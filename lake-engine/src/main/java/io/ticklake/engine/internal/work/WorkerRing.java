package io.ticklake.engine.internal.work;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs side by side and hands them back in the order of their start. A worker goes round: {@link #acquire}, {@link
 * #start}, {@link #awaitOldest}, {@link #recycle}. There are as many as the threads can keep busy and the grant can pay
 * for, and always one. Only one thread may drive it.
 */
public final class WorkerRing<W extends Worker> implements AutoCloseable {
    private final Resources resources;
    private final Grant grant;
    private final Supplier<W> factory;
    private final String purpose;
    private final int maxWorkers;
    private final IdentityHashMap<W, MemoryBudget.Reservation> workers = new IdentityHashMap<>();
    private final Deque<W> idle = new ArrayDeque<>();
    private final Deque<Task<W>> running = new ArrayDeque<>();

    /** {@code purpose} names a job in the error that says it cannot fit the budget. */
    public WorkerRing(Resources resources, Grant grant, String purpose, Supplier<W> factory) {
        this.resources = resources;
        this.grant = grant;
        this.factory = factory;
        this.purpose = purpose;
        // One for each thread, one whose result is in use, and one that evens out jobs of unequal size.
        this.maxWorkers =
                resources.options().threads() == 1 ? 1 : resources.options().threads() + 2;
    }

    /** A worker for a job that needs this much memory; null if an earlier job has to be taken back first. */
    public @Nullable W acquire(long bytes) {
        grant.requireNotCancelled();
        shrinkToGrant(bytes);
        if (idle.isEmpty() && workers.size() == maxWorkers) {
            return null;
        }
        MemoryBudget.Reservation memory = idle.isEmpty() ? grant.reservation() : memoryOf(idle.getFirst());
        if (!memory.tryGrowTo(bytes)) {
            if (idle.size() < workers.size()) {
                return null;
            }
            while (idle.size() > 1) {
                dismiss(idle.removeLast());
            }
            memory.take(bytes, purpose);
        }
        if (!idle.isEmpty()) {
            return idle.removeFirst();
        }
        W fresh = factory.get();
        workers.put(fresh, memory);
        return fresh;
    }

    public void start(W worker, Runnable job) {
        running.addLast(resources.compute(resultOf(worker, job)));
    }

    /** As {@link #start}, for a caller that goes on to {@link #awaitOldest}. A job that would be waited for at once is left to that thread. */
    public void startAndAwaitSoon(W worker, Runnable job) {
        if (running.isEmpty()) {
            running.addLast(new Task<>(resultOf(worker, job)));
        } else {
            start(worker, job);
        }
    }

    public boolean hasRunning() {
        return !running.isEmpty();
    }

    /** The worker of the earliest job, once that is done; throws what the job threw. */
    public W awaitOldest() {
        W done = running.getFirst().join(grant);
        running.removeFirst();
        return done;
    }

    public void recycle(W worker) {
        idle.addFirst(worker);
    }

    /** Waits for the jobs that have begun, drops the others, and closes every worker. The ring can be used again. */
    @Override
    public void close() {
        Task.abandonAll(running);
        running.clear();
        idle.clear();
        List.copyOf(workers.keySet()).forEach(this::dismiss);
    }

    /** Closes idle workers while the grant is overdrawn. The last goes only if its buffers are far too large for the job. */
    private void shrinkToGrant(long jobBytes) {
        while (!idle.isEmpty()
                && (workers.size() > 1 || memoryOf(idle.getLast()).bytes() > 2 * Math.max(jobBytes, grant.bytes()))
                && grant.isOverdrawn()) {
            dismiss(idle.removeLast());
        }
    }

    private Supplier<W> resultOf(W worker, Runnable job) {
        return () -> {
            job.run();
            return worker;
        };
    }

    private void dismiss(W worker) {
        requireNonNull(workers.remove(worker)).close();
        worker.close();
    }

    private MemoryBudget.Reservation memoryOf(W worker) {
        return requireNonNull(workers.get(worker));
    }
}
