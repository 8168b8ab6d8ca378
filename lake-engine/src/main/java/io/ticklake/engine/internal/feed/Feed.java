package io.ticklake.engine.internal.feed;

import io.ticklake.internal.batch.Batch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stream of batches, from a table or computed from other feeds. Unless it was opened without an order, each batch holds
 * later times than the one before, so the rows of one instant are never split. Not thread-safe.
 */
public interface Feed extends AutoCloseable {
    RowOrder order();

    /**
     * The next batch, or null after the last one before the {@link Watermark}. It is not empty and is valid until the next call.
     * The caller may drop rows from it.
     */
    @Nullable
    Batch next();

    /**
     * This feed with a step applied to each batch. It takes this one over, which must not have been read yet. A table scan
     * runs the step on its workers, so each batch's result must not depend on the others.
     */
    default Feed map(RowOrder result, Supplier<BatchStep> steps) {
        return new MappedFeed(this, result, steps.get());
    }

    @Override
    void close();
}
