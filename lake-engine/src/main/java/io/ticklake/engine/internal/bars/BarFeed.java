package io.ticklake.engine.internal.bars;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link MakeBars}. While the consumer sorts and uses the bars of one batch of ticks, a worker builds those of the next.
 *
 * <p>Bars need only each series' own order, which a slice of a table already has. So a batch is sorted by time only if it
 * could close more bars than fit in memory. Sums run in replay order either way.
 */
final class BarFeed implements Feed {
    private static final int MAX_BARS_AT_ONCE = 1 << 20;

    private final MakeBars plan;
    private final Resources resources;
    private final Watermark watermark;
    private final Grant grant;
    private final MemoryBudget.Reservation memory;
    private final BarBuilder builder;
    private final BatchCursor ticks;
    private final OrderedBars ordered;
    private @Nullable Task<Integer> adding;
    private boolean inTimeOrder;

    /** How many bars its memory can sort at once; known from the first read on. */
    private int maxBars;

    /** Takes over the input. */
    BarFeed(Feed input, MakeBars plan, Builder query) {
        this.plan = plan;
        this.resources = query.resources();
        this.watermark = query.watermark();
        this.grant = query.grant().part("Sorting bars");
        this.memory = grant.reservation();
        this.builder = new BarBuilder(plan, query.grant());
        this.ticks = new BatchCursor(
                new SortedIfLarge(input, batch -> builder.mightCloseMoreThan(maxBars, batch), grant), watermark);
        this.ordered = new OrderedBars(plan, builder);
    }

    /** One bar is being built while another is being sorted, which takes a copy of its keys and some row numbers. */
    private long bytesPerBar() {
        return 3L * Batch.rowBytes(plan.type().schema()) + TickSorter.BYTES_PER_ROW;
    }

    @Override
    public RowOrder order() {
        return plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        if (maxBars == 0) {
            // Arrays grow ahead of their rows, and a batch of ticks may have to be sorted beside them.
            maxBars = (int) Math.max(1, Math.min(MAX_BARS_AT_ONCE, grant.bytes() / (2 * bytesPerBar())));
        }
        if (!ordered.hasNext() && !closeMoreBars()) {
            return null;
        }
        return ordered.next();
    }

    @Override
    public void close() {
        if (adding != null) {
            adding.abandon();
            adding = null;
        }
        ticks.close();
        builder.close();
        memory.close();
        grant.close();
    }

    /** Reads ticks until some bars have closed, and takes those over; false if there are no more before the watermark. */
    private boolean closeMoreBars() {
        do {
            if (ticks.hasRow()) {
                ticks.moveTo(adding == null ? addTicks() : adding.join());
                adding = null;
            }
            if (ticks.hasRow()) {
                builder.closeFinished();
            } else {
                builder.closeBefore(watermark);
            }
        } while (builder.closedCount() == 0 && ticks.hasRow());
        if (builder.closedCount() == 0) {
            return false;
        }
        memory.require(builder.closedCount() * bytesPerBar(), "Ordering " + builder.closedCount() + " bars");
        ordered.takeFrom(builder);
        adding = ticks.hasRow() ? resources.compute(this::addTicks) : null;
        return true;
    }

    /** Adds the ticks up to some time, and returns where they end. All that remain are later. */
    private int addTicks() {
        int from = ticks.row();
        if (from == 0) {
            builder.show(ticks.batch());
            inTimeOrder = TickSorter.isAscending(
                    ticks.batch().longs(ticks.order().time()).values(), 0, ticks.size());
        }
        int to = inTimeOrder ? ticks.endOfPiece(maxBars) : ticks.size();
        builder.add(from, to);
        return to;
    }
}
