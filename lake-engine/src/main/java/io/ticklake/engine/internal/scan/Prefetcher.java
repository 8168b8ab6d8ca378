package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hides a bucket's latency: it plans ahead of the workers and sends the coming jobs' requests side by side, as far as the
 * store's hints and the memory budget allow.
 */
final class Prefetcher<J extends Job> implements Job.Planner<J> {
    /** Beyond the next job, it requests no more than this fraction of the grant. */
    private static final int AHEAD_DIVISOR = 2;

    private record Ahead<J>(J job, MemoryBudget.Reservation memory, long bytes, int requests) {}

    private final FileSet files;
    private final Job.Planner<J> planner;
    private final Deque<Ahead<J>> ahead = new ArrayDeque<>();
    private final List<Task<Integer>> unanswered = new ArrayList<>();
    private final Grant grant;
    private long bytesAhead;
    private int requestsAhead;

    /** Planned, but not yet requested for want of memory. */
    private @Nullable J waiting;

    Prefetcher(FileSet files, Job.Planner<J> planner, Grant grant) {
        this.grant = grant;
        this.files = files;
        this.planner = planner;
    }

    @Override
    public @Nullable J next() {
        unanswered.removeIf(Task::isDone);
        while (requestsAhead < files.folder().readHints().parallelRequests()) {
            waiting = waiting == null ? planner.next() : waiting;
            if (waiting == null || !request(waiting)) {
                break;
            }
            waiting = null;
        }
        Ahead<J> first = ahead.pollFirst();
        if (first == null) {
            return null;
        }
        // From here on, its bytes are charged to the job's worker.
        first.memory.close();
        bytesAhead -= first.bytes;
        requestsAhead -= first.requests;
        return first.job;
    }

    @Override
    public void close() {
        Task.abandonAll(unanswered);
        ahead.forEach(dropped -> dropped.memory.close());
        ahead.clear();
        planner.close();
    }

    private boolean request(J job) {
        long bytes = job.parts().stream().mapToLong(Part::fetchedBytes).sum();
        MemoryBudget.Reservation memory = grant.reservation();
        if (ahead.isEmpty() && bytes > grant.bytes()) {
            // Too much to hold at once, as where many files overlap in time: its worker fetches part after part.
            ahead.addLast(new Ahead<>(job, memory, 0, 0));
            return true;
        } else if (ahead.isEmpty()) {
            memory.take(bytes, "Fetching one row group");
        } else if (bytesAhead + bytes > grant.bytes() / AHEAD_DIVISOR || !memory.tryGrowTo(bytes)) {
            return false;
        }
        int requests = Math.max(
                1,
                job.parts().stream()
                        .mapToInt(part -> part.plan().bytes().count())
                        .sum());
        ahead.addLast(new Ahead<>(job, memory, bytes, requests));
        bytesAhead += bytes;
        requestsAhead += requests;
        job.parts().forEach(part -> unanswered.addAll(part.request(files)));
        return true;
    }
}
