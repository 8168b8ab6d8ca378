package io.ticklake.engine.internal.feed;

import io.ticklake.internal.batch.Batch;

/** Work on each batch in turn, such as a filter. An instance keeps buffers, so each worker has its own. */
@FunctionalInterface
public interface BatchStep extends AutoCloseable {
    BatchStep NONE = batch -> batch;

    /** The result for a batch, valid until the next call. It may be empty, and may be the batch itself with rows dropped. */
    Batch apply(Batch batch);

    /** Gives back the memory that it has reserved. */
    @Override
    default void close() {}
}
