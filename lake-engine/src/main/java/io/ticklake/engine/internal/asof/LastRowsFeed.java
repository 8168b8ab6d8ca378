package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs the search of {@link LastRows} at the first read, and gives its result as one batch. */
final class LastRowsFeed implements Feed {
    private final LastRows plan;
    private final Builder builder;
    private final SeriesIds series;
    private final SeriesMemory memory;
    private boolean delivered;

    /** Takes over the builder's grant. */
    LastRowsFeed(LastRows plan, Builder builder) {
        this.plan = plan;
        this.builder = builder;
        this.series = new SeriesIds(plan.type());
        this.memory = new SeriesMemory(builder.grant(), series, "Keeping the last rows");
        // Opening it whole tells the scans' statistics which symbols to expect, even if the search has no file to read.
        plan.input().open(builder).close();
    }

    @Override
    public RowOrder order() {
        return plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        if (delivered) {
            return null;
        }
        delivered = true;
        LastValues last = new LastValues(order(), plan.fills(), series, memory);
        new BackwardSearch(builder, plan.input(), plan.early()).fill(last, new SeriesLookup(series));
        Batch found = last.rowsOf(Arrays.stream(series.sorted())
                .filter(id -> last.indexOf(LastValues.LAST_ROW, id) != LastValues.NONE)
                .toArray());
        if (found.size() == 0) {
            return null;
        }
        Batch sorted = new Batch(found.schema());
        sorted.view(found, new TickSorter(order()).inReplayOrder(found), 0, found.size());
        return sorted;
    }

    @Override
    public void close() {
        memory.close();
        builder.grant().close();
    }
}
