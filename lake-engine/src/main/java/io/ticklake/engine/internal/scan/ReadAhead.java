package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.WorkerRing;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps workers busy with a planner's jobs, and shows the consumer their results in order. Not thread-safe. */
public final class ReadAhead<J extends Job, R extends Job.Reader<J>> implements AutoCloseable {
    /** What a reader holds whatever its job: dictionaries, and scratch for the codec. */
    private static final long READER_BYTES = 128 << 10;

    private final Resources resources;
    private final Grant grant;
    private final Job.Planner<J> planner;
    private final WorkerRing<R> workers;
    private @Nullable J waiting;
    private @Nullable R current;
    private boolean closed;

    /** Takes over the planner and the grant. */
    public ReadAhead(FileSet files, Job.Planner<J> planner, Grant grant, Supplier<R> readers) {
        this.resources = files.resources();
        this.grant = grant;
        this.planner =
                files.folder().readHints().parallelRequests() > 0 ? new Prefetcher<>(files, planner, grant) : planner;
        this.workers = new WorkerRing<>(resources, grant, "Reading one row group", readers);
    }

    /**
     * The reader that holds the next result, until the next call; null when the planner has no job. A failure closes
     * everything, so that no caller can carry on past missing rows.
     */
    public @Nullable R next() {
        if (closed) {
            throw new IllegalStateException("This read was closed, or has failed");
        }
        try {
            resources.requireOpen();
            grant.requireNotCancelled();
            if (current != null) {
                if (current.resume()) {
                    return current;
                }
                workers.recycle(current);
            }
            startJobs();
            current = workers.hasRunning() ? workers.awaitOldest() : null;
            if (current == null) {
                workers.close();
            }
            return current;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        closed = true;
        current = null;
        // The planner is closed first. That cancels its requests, so the workers do not wait for them.
        planner.close();
        workers.close();
        grant.close();
    }

    private void startJobs() {
        while (true) {
            J job = waiting == null ? planner.next() : waiting;
            R reader = job == null ? null : workers.acquire(job.memoryBytes() + READER_BYTES);
            if (job == null || reader == null) {
                waiting = job;
                return;
            }
            waiting = null;
            workers.startAndAwaitSoon(reader, () -> reader.begin(job));
        }
    }
}
