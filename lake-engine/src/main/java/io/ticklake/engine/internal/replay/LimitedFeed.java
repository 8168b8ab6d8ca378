package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/** The first rows of a feed. */
public final class LimitedFeed implements Feed {
    private final Feed feed;
    private long rowsLeft;

    /** Takes over the feed. */
    public LimitedFeed(Feed feed, long rows) {
        this.feed = feed;
        this.rowsLeft = rows;
    }

    @Override
    public RowOrder order() {
        return feed.order();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = rowsLeft == 0 ? null : feed.next();
        if (batch != null) {
            batch.truncate((int) Math.min(batch.size(), rowsLeft));
            rowsLeft -= batch.size();
        }
        return batch;
    }

    @Override
    public void close() {
        feed.close();
    }
}
