package io.ticklake.engine.internal.bars;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.LimitedFeed;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.sort.RunSorter;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.BarSpec.Measure;
import io.ticklake.internal.batch.Batch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The bars of a selection, in order of their end and symbol.
 *
 * <p>Bars need only each symbol's own order, which a slice already has, so a window is not sorted by time unless it could
 * close more bars than fit in memory. Sums still run in replay order, whatever the windows. While the
 * consumer orders and uses the bars of one window, a worker builds those of the next.
 */
public final class BarFeed implements Feed {
    private final RowOrder keys;
    private final BarClock clock;
    private final boolean ticksByTime;
    private final int maxBars;
    private final BatchCursor ticks;
    private final BarBuilder builder;
    private final RunSorter sorter;
    private final Batch sorted;
    private final MemoryBudget.Reservation memory;
    private final Resources resources;
    private Batch unsorted;
    private @Nullable Task<Integer> adding;
    private boolean inTimeOrder;

    /** The spec must have been {@link BarInputs#settle settled} for the selection's table. */
    public BarFeed(Selection selection, BarSpec spec, long tickLimit, long memoryBytes, Function<Feed, Feed> watch) {
        SourceSpec table = selection.source().table();
        Schema schema = schemaOf(table, spec);
        SourceSpec order = SourceSpec.of(TableSpec.of(
                schema,
                schema.column(ClosedBars.END).name(),
                schema.column(ClosedBars.SYMBOL).name()));
        this.keys = new RowOrder(schema, ClosedBars.END, RowOrder.NONE, ClosedBars.SYMBOL, 1);
        this.clock = new BarClock(table, spec);
        this.ticksByTime = spec.measure() == Measure.TIME && !selection.isBars();
        this.maxBars = (int) Math.max(1, Math.min(1 << 20, memoryBytes / 4 / bytesPerBar()));
        OrderedRows rows = selection.columns(BarInputs.columns(table, spec)).rows(
                tickLimit != Long.MAX_VALUE || !ticksByTime);
        this.ticks = new BatchCursor(watch.apply(new LimitedFeed(rows, tickLimit)));
        this.builder = new BarBuilder(table, spec, rows.order(), clock, schema);
        this.sorter = new RunSorter(order, schema);
        this.sorted = new Batch(schema);
        this.unsorted = new Batch(schema);
        this.resources = selection.source().resources();
        this.memory = resources.memory().grant("The bars").reservation();
    }

    /** The columns of the bars of a settled spec. */
    public static Schema schemaOf(SourceSpec table, BarSpec spec) {
        Schema schema = table.schema();
        boolean ticksKnown = !table.meanings().bars()
                || (BarColumns.has(schema, BarInputs.STORED_TICKS, ColumnType::isInteger)
                        && !schema.column(BarInputs.STORED_TICKS).nullable());
        return ClosedBars.schema(
                schema.column(table.timeColumn()).type(),
                spec.sizeColumn() == null
                        ? null
                        : schema.column(spec.sizeColumn()).type(),
                ticksKnown);
    }

    @Override
    public RowOrder order() {
        return keys;
    }

    @Override
    public @Nullable Batch next() {
        if (!sorter.hasNext() && !closeMoreBars()) {
            return null;
        }
        sorted.shareText(unsorted);
        sorter.appendNext(sorted);
        return sorted;
    }

    @Override
    public void close() {
        if (adding != null) {
            adding.abandon();
            adding = null;
        }
        memory.close();
        ticks.close();
    }

    /** Reads ticks until some bars have closed, and starts the sorter on those; false if there are no more. */
    private boolean closeMoreBars() {
        do {
            if (!ticks.hasRow()) {
                return false;
            }
            ticks.moveTo(adding == null ? addTicks() : adding.join());
            adding = null;
            if (ticks.hasRow()) {
                builder.closeFinished();
            } else {
                builder.closeAll();
            }
        } while (builder.closed.size() == 0);
        memory.require(builder.closed.size() * bytesPerBar(), "Ordering " + builder.closed.size() + " bars");
        unsorted = builder.closed.handOver();
        adding = ticks.hasRow() ? resources.compute(this::addTicks) : null;
        sorter.begin(unsorted);
        return true;
    }

    /** Adds the ticks up to some time, and returns where they end. All that remain are later. */
    private int addTicks() {
        long[] times = ticks.batch().longs(ticks.order().time()).values();
        int from = ticks.row();
        if (from == 0) {
            builder.show(ticks.batch());
            inTimeOrder = TickSorter.isAscending(times, 0, ticks.size());
        }
        int to = inTimeOrder ? Math.min(ticks.size(), from + maxBars) : ticks.size();
        while (to < ticks.size() && times[to] == times[to - 1]) {
            to++;
        }
        builder.add(from, to);
        return to;
    }

    /** One bar is being built while another is held as built and as sorted. */
    private long bytesPerBar() {
        return 3L * Batch.rowBytes(keys.schema()) + TickSorter.BYTES_PER_ROW;
    }
}
