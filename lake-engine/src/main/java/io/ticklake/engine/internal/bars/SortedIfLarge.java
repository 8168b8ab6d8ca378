package io.ticklake.engine.internal.bars;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.sort.RunSorter;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes on batches that are in order within each symbol, and puts those that a test picks in replay order, a piece at a time. */
final class SortedIfLarge implements Feed {
    private final Feed input;
    private final Predicate<Batch> needsOrder;
    private final RunSorter sorter;
    private final MemoryBudget.Reservation memory;
    private final Batch piece;
    private Batch whole;

    /** Takes over the input. */
    SortedIfLarge(Feed input, Predicate<Batch> needsOrder, Grant grant) {
        this.input = input;
        this.needsOrder = needsOrder;
        this.sorter = new RunSorter(input.order());
        this.memory = grant.reservation();
        this.piece = new Batch(input.order().schema());
        this.whole = piece;
    }

    @Override
    public RowOrder order() {
        return input.order();
    }

    @Override
    public @Nullable Batch next() {
        if (!sorter.hasNext()) {
            Batch batch = input.next();
            if (batch == null
                    || TickSorter.isAscending(batch.longs(order().time()).values(), 0, batch.size())
                    || !needsOrder.test(batch)) {
                return batch;
            }
            whole = batch;
            sorter.begin(whole);
        }
        piece.shareText(whole);
        sorter.appendNext(piece);
        memory.require(
                (long) piece.size() * (Batch.rowBytes(piece.schema()) + TickSorter.BYTES_PER_ROW),
                "Ordering " + piece.size() + " ticks");
        return piece;
    }

    @Override
    public void close() {
        input.close();
        memory.close();
    }
}
