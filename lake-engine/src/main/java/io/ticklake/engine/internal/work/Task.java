package io.ticklake.engine.internal.work;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that is done once, by a pool's thread or else by the thread that needs its result. Nobody ever waits for work that
 * has not started, so a busy pool slows a caller down but cannot deadlock it.
 *
 * <p>All that the work wrote is visible after {@link #join} or {@link #abandon}, by way of the future.
 */
public final class Task<T> {
    private final AtomicReference<@Nullable Supplier<T>> unclaimed;
    private final CompletableFuture<T> result = new CompletableFuture<>();

    Task(Supplier<T> work) {
        unclaimed = new AtomicReference<>(work);
    }

    /** The result, or the very exception that the work threw. */
    public T join() {
        runIfUnclaimed();
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** As {@link #join()}, but an interrupt ends the wait and cancels the grant. The caller must then abandon the task. */
    public T join(Grant grant) {
        runIfUnclaimed();
        try {
            result.handle((value, failure) -> true).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException impossible) {
            throw new IllegalStateException(impossible);
        }
        grant.requireNotCancelled();
        return join();
    }

    public boolean isDone() {
        return result.isDone();
    }

    /** Keeps the work from starting, and returns false if that is too late. */
    public boolean cancel() {
        return unclaimed.getAndSet(null) != null && result.cancel(false);
    }

    /** Keeps the work from starting or waits for its end, whatever the outcome, so that what it uses can be freed. */
    public void abandon() {
        if (!cancel()) {
            result.handle((value, failure) -> true).join();
        }
    }

    /** Abandons tasks, of which none starts while another is waited for. */
    public static void abandonAll(Collection<? extends Task<?>> tasks) {
        tasks.forEach(Task::cancel);
        tasks.forEach(Task::abandon);
    }

    void runIfUnclaimed() {
        Supplier<T> work = unclaimed.getAndSet(null);
        if (work != null) {
            try {
                result.complete(work.get());
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        }
    }
}
