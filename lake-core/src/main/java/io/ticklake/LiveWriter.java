package io.ticklake;

import java.util.function.Consumer;

/**
 * Records a live feed. It holds ticks in memory and commits them in the background, when enough have come or enough time
 * has passed. A commit that fails is tried again and lands once. Thread-safe.
 */
public interface LiveWriter extends AutoCloseable {
    /**
     * Takes all the rows that the callback adds or, if this throws, none of them; earlier rows are kept either way. When
     * commits have fallen behind by twice their size, it first commits itself, and throws what that throws.
     */
    void write(Consumer<RowAppender> rows);

    /** Commits all rows taken so far, and returns when they are durable. */
    void flush();

    /** Stops the background commits and flushes. If that throws, the rows are still held, and it can be called again. */
    @Override
    void close();
}
