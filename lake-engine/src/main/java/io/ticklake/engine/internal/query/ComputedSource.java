package io.ticklake.engine.internal.query;

import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.replay.Feed;
import io.ticklake.engine.internal.work.Resources;
import java.util.List;
import java.util.function.LongFunction;

/** Bars, a join, a merge or last ticks: rows that are computed anew by each read. */
public final class ComputedSource extends EngineSource {
    private final Schema selectable;
    private final LongFunction<Feed> feeds;

    /** {@code feeds} opens the rows, given the memory to plan for. */
    public ComputedSource(EngineSource input, Schema schema, LongFunction<Feed> feeds) {
        this(
                input.resources,
                new ArrowReaders.Shape(schema, input.shape.dictionaries(), Long.MAX_VALUE),
                schema,
                feeds);
    }

    private ComputedSource(Resources resources, ArrowReaders.Shape shape, Schema selectable, LongFunction<Feed> feeds) {
        super(resources, shape);
        this.selectable = selectable;
        this.feeds = feeds;
    }

    @Override
    public TickSource select(List<String> columns) {
        return new ComputedSource(resources, selecting(selectable::column, columns), selectable, feeds);
    }

    @Override
    public TickSource limit(long rows) {
        return new ComputedSource(resources, limitedTo(rows), selectable, feeds);
    }

    @Override
    Feed unlimitedFeed(long memoryBytes) {
        return feeds.apply(memoryBytes);
    }
}
