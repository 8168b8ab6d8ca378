package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.ScanStatistics;
import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/** The first rows of a feed. */
public final class LimitFeed implements Feed {
    private final Feed input;
    private final ScanStatistics statistics;
    private long rowsLeft;

    /** Takes over the input. */
    public LimitFeed(Feed input, long rows, ScanStatistics statistics) {
        this.input = input;
        this.rowsLeft = rows;
        this.statistics = statistics;
    }

    @Override
    public RowOrder order() {
        return input.order();
    }

    @Override
    public @Nullable Batch next() {
        if (rowsLeft == 0) {
            statistics.noteCutShort();
            return null;
        }
        Batch batch = input.next();
        if (batch != null) {
            batch.truncate((int) Math.min(batch.size(), rowsLeft));
            rowsLeft -= batch.size();
        }
        return batch;
    }

    @Override
    public void close() {
        input.close();
    }
}
