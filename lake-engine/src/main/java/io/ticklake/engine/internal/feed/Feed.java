package io.ticklake.engine.internal.feed;

import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/**
 * A stream of batches, from a table or computed from other feeds. Unless it was opened without an order, each batch holds
 * later times than the one before, so the rows of one instant are never split. Not thread-safe.
 */
public interface Feed extends AutoCloseable {
    RowOrder order();

    /** The next batch, or null after the last. It is not empty and is valid until the next call. The caller may drop rows from it. */
    @Nullable
    Batch next();

    @Override
    void close();
}
