package io.ticklake.engine.internal.query;

import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.internal.TableFacts;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** Bars, a join, a merge or last ticks: rows that are computed anew by each read. */
public final class ComputedSource extends EngineSource {
    private final List<EngineSource> inputs;
    private final Schema selectable;
    private final TableFacts facts;
    private final boolean recorded;
    private final LongFunction<Feed> feeds;

    /** {@code feeds} opens the rows, given the memory to plan for. */
    public ComputedSource(
            List<EngineSource> inputs, Schema schema, TableFacts facts, boolean recorded, LongFunction<Feed> feeds) {
        this(
                inputs,
                new ArrowReaders.Shape(schema, inputs.get(0).shape.dictionaries(), Long.MAX_VALUE),
                schema,
                facts.withLookAhead(inputs.stream()
                        .anyMatch(input -> input.assumedFacts().meanings().looksAhead())),
                recorded,
                feeds);
    }

    private ComputedSource(
            List<EngineSource> inputs,
            ArrowReaders.Shape shape,
            Schema selectable,
            TableFacts facts,
            boolean recorded,
            LongFunction<Feed> feeds) {
        super(inputs.get(0).resources, shape);
        this.inputs = inputs;
        this.selectable = selectable;
        this.facts = facts;
        this.recorded = recorded;
        this.feeds = feeds;
    }

    @Override
    public TickSource select(List<String> columns) {
        return new ComputedSource(inputs, selecting(selectable::column, columns), selectable, facts, recorded, feeds);
    }

    @Override
    public TickSource limit(long rows) {
        return new ComputedSource(inputs, limitedTo(rows), selectable, facts, recorded, feeds);
    }

    @Override
    public List<String> locations() {
        return inputs.stream().flatMap(input -> input.locations().stream()).toList();
    }

    @Override
    public Optional<TableFacts> facts() {
        return recorded ? Optional.of(facts.within(shape.columns())) : Optional.empty();
    }

    @Override
    public TableFacts assumedFacts() {
        return narrowed(facts);
    }

    @Override
    public List<String> inputs() {
        return inputs.stream().flatMap(input -> input.inputs().stream()).toList();
    }

    @Override
    Feed unlimitedFeed(long memoryBytes) {
        return feeds.apply(memoryBytes);
    }
}
