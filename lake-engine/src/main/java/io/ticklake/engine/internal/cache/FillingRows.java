package io.ticklake.engine.internal.cache;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.internal.batch.Batch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands on a table's rows of consecutive stretches, and writes each one's entry as they pass. One read serves them all, so
 * its workers read ahead across their ends. It ends early, before a stretch whose entry it is not to write.
 */
final class FillingRows implements Feed {
    private final Feed table;
    private final List<Stretch> stretches;
    private final EntryWrites writes;
    private final Consumer<Stretch> onBegin;
    private int current;
    private boolean ended;

    /**
     * Takes over the feed. The first stretch's entry has been begun.
     *
     * @param onBegin is told of each stretch whose rows this feed will give
     */
    FillingRows(Feed table, List<Stretch> stretches, EntryWrites writes, Consumer<Stretch> onBegin) {
        this.table = table;
        this.stretches = stretches;
        this.writes = writes;
        this.onBegin = onBegin;
        onBegin.accept(stretches.get(0));
    }

    @Override
    public RowOrder order() {
        return table.order();
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = ended ? null : table.next();
        if (batch == null) {
            // Stretches without a matching row get an entry too.
            while (!ended) {
                endStretch();
            }
            return null;
        }
        long[] times = batch.longs(order().time()).values();
        int done = 0;
        while (!ended && done < batch.size()) {
            int end = endOfStretch(times, done, batch.size());
            writes.add(batch, done, end);
            done = end;
            if (done < batch.size()) {
                endStretch();
            }
        }
        batch.truncate(done);
        return done == 0 ? null : batch;
    }

    @Override
    public void close() {
        writes.close();
        table.close();
    }

    /** The first row of a range that is later than the current stretch, or else the range's end. */
    private int endOfStretch(long[] times, int from, int to) {
        long last = stretches.get(current).last();
        int end = times[to - 1] <= last ? to : from;
        while (end < to && times[end] <= last) {
            end++;
        }
        return end;
    }

    private void endStretch() {
        if (current + 1 < stretches.size() && writes.moveTo(stretches.get(current + 1))) {
            onBegin.accept(stretches.get(++current));
        } else {
            writes.publish();
            ended = true;
        }
    }
}
