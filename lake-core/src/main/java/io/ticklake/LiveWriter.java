package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.util.function.Consumer;

/**
 * Records a live feed. It holds ticks in memory and commits them in the background, when enough have come or enough time
 * has passed. A commit that fails is tried again and lands once. Thread-safe.
 */
public interface LiveWriter extends AutoCloseable {
    /**
     * Takes all the rows that the callback adds or, if this throws, none of them; earlier rows are kept either way.
     * When commits have fallen behind by twice their size, it first commits itself, and throws what that throws. The
     * appender is valid only during the callback, which runs on the calling thread and keeps other writes waiting.
     *
     * <p>A column that was added after the writer began can be set once its {@link Table} has seen it: at once if it
     * was added there, and otherwise after the next commit or {@link Table#snapshot()}.
     *
     * @throws InvalidInputException if a row does not fit the table
     */
    void write(Consumer<RowAppender> rows);

    /** Commits all rows taken so far, and returns when they are durable. If it throws, they are still held. */
    void flush();

    /** Stops the background commits and flushes. If that throws, the rows are still held, and it can be called again. */
    @Override
    void close();
}
