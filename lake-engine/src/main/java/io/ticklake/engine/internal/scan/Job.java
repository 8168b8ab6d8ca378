package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Row groups that one worker reads in one go. */
public interface Job {
    List<Part> parts();

    /** The memory that its worker needs. */
    long memoryBytes();

    /** Makes jobs one at a time, opening files only as it reaches them. Not thread-safe. */
    interface Planner<J extends Job> extends AutoCloseable {
        /** The next job; null after the last. */
        @Nullable
        J next();

        @Override
        void close();
    }

    /** A worker that does jobs. A result too large for its memory comes in instalments. */
    interface Reader<J extends Job> extends Worker {
        /** Produces the first instalment; runs on any thread. */
        void begin(J job);

        /** Replaces the instalment by the next, on the consumer's thread; false if the job has no more. */
        boolean resume();
    }
}
