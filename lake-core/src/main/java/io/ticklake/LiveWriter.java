package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records a live feed. Each write goes to a journal on local disk before it returns, and is committed from there in the
 * background, when enough ticks have come or enough time has passed. A commit that fails is tried again and lands once.
 * The writer also commits when the JVM shuts down, and what a killed process leaves is committed by the next writer of
 * its name. Thread-safe.
 */
public interface LiveWriter extends AutoCloseable {
    /**
     * Takes all the rows that the callback adds or, if this throws, none of them; earlier rows are kept either way. The
     * appender is valid only during the callback, which runs on the calling thread and keeps other writes waiting.
     *
     * <p>It does not wait for the store: while commits fail, the journal grows. Only a writer without a journal on disk
     * commits first, when it is behind by twice its commit size, and throws what that throws.
     *
     * <p>A column that was added after the writer began can be set once its {@link Table} has seen it: at once if it
     * was added there, and otherwise after the next commit or {@link Table#snapshot()}.
     *
     * @throws InvalidInputException if a row does not fit the table
     * @throws io.ticklake.error.StorageException if the journal cannot be written, as on a full disk
     * @throws io.ticklake.error.AlreadyExistsException if a writer of this name on another machine was there first
     */
    void write(Consumer<RowAppender> rows);

    /** Commits all rows taken so far, and returns when they are durable. If it throws, they are still held. */
    void flush();

    /** How the writer is doing. It makes no request, and waits for no commit. */
    Status status();

    /** Stops the background commits and flushes. If that throws, the rows are still held, and it can be called again. */
    @Override
    void close();

    /**
     * A live writer's state, for monitoring.
     *
     * @param backlog the ticks that were taken and are not committed yet
     * @param lastCommit this writer's latest commit, or null before its first
     * @param lastError the latest failure to commit or to journal, or null if there has been none. It stays after the
     *     writer has recovered, so compare its time with the last commit's.
     * @param lastErrorTime when that happened
     * @param ticksSetAside the ticks that the table could not take, and that went to a table beside it
     */
    record Status(
            long backlog,
            @Nullable Commit lastCommit,
            @Nullable Throwable lastError,
            @Nullable Instant lastErrorTime,
            long ticksSetAside) {}
}
