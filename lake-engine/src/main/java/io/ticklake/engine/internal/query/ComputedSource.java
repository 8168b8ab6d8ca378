package io.ticklake.engine.internal.query;

import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.internal.TableFacts;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Bars, a join, a merge or last ticks: rows that are computed anew by each read. */
public final class ComputedSource extends EngineSource {
    private final List<EngineSource> inputs;
    private final Schema selectable;
    private final @Nullable TableFacts facts;
    private final LongFunction<Feed> feeds;

    /** {@code feeds} opens the rows, given the memory to plan for. */
    public ComputedSource(
            List<EngineSource> inputs, Schema schema, @Nullable TableFacts facts, LongFunction<Feed> feeds) {
        this(
                inputs,
                new ArrowReaders.Shape(schema, inputs.get(0).shape.dictionaries(), Long.MAX_VALUE),
                schema,
                facts,
                feeds);
    }

    private ComputedSource(
            List<EngineSource> inputs,
            ArrowReaders.Shape shape,
            Schema selectable,
            @Nullable TableFacts facts,
            LongFunction<Feed> feeds) {
        super(inputs.get(0).resources, shape);
        this.inputs = inputs;
        this.selectable = selectable;
        this.facts = facts;
        this.feeds = feeds;
    }

    @Override
    public TickSource select(List<String> columns) {
        return new ComputedSource(inputs, selecting(selectable::column, columns), selectable, facts, feeds);
    }

    @Override
    public TickSource limit(long rows) {
        return new ComputedSource(inputs, limitedTo(rows), selectable, facts, feeds);
    }

    @Override
    public List<String> locations() {
        return inputs.stream().flatMap(input -> input.locations().stream()).toList();
    }

    @Override
    public Optional<TableFacts> facts() {
        return Optional.ofNullable(facts).map(all -> all.within(shape.columns()));
    }

    @Override
    Feed unlimitedFeed(long memoryBytes) {
        return feeds.apply(memoryBytes);
    }
}
