package io.ticklake.market.internal;

import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.internal.batch.Batch;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The feed of a step that must first read its reference data. That happens at the first read, and is charged to the query
 * until the feed is closed. The steps above it still reach the table scan's workers. Not thread-safe.
 */
public final class ReferenceFeed implements Feed {
    private final ReferenceReader reference;
    private Supplier<Feed> opener;
    private RowOrder order;
    private @Nullable Feed rows;

    /**
     * Reads nothing yet.
     *
     * @param work begins the error if memory runs out, as in "Keeping the actions"
     * @param prepare reads the reference data, and opens the step's rows
     */
    public ReferenceFeed(RowOrder order, Builder query, String work, Function<ReferenceReader, Feed> prepare) {
        this.order = order;
        this.reference = new ReferenceReader(query, work);
        this.opener = () -> prepare.apply(reference);
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public Feed map(RowOrder result, Supplier<BatchStep> steps) {
        Supplier<Feed> below = opener;
        opener = () -> below.get().map(result, steps);
        order = result;
        return this;
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = opener.get();
        }
        return rows.next();
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
        reference.close();
    }
}
