package io.ticklake.engine.internal.feed;

import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/** Applies one step to the batches of a feed, in their order and on the consumer's thread. */
public final class MappedFeed implements Feed {
    private final Feed input;
    private final RowOrder order;
    private final BatchStep step;

    /** Takes over the input and the step. */
    public MappedFeed(Feed input, RowOrder order, BatchStep step) {
        this.input = input;
        this.order = order;
        this.step = step;
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public @Nullable Batch next() {
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            Batch result = step.apply(batch);
            if (result.size() > 0) {
                return result;
            }
        }
        return null;
    }

    @Override
    public void close() {
        input.close();
        step.close();
    }
}
