package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.scan.ScanReader;
import io.ticklake.internal.batch.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Files in order of arrival, and rows as they lie in them. Each batch is a copy, which the caller may keep. */
final class UnorderedRows implements Feed {
    /** Keeps a copy of each batch that one worker decodes. */
    static final class Copies implements ScanReader.Sink {
        private final Deque<Batch> batches = new ArrayDeque<>();

        @Override
        public long accept(Batch batch, int rows) {
            Batch copy = new Batch(batch.schema());
            copy.reserve(rows);
            copy.append(batch, 0, rows);
            batches.addLast(copy);
            return copy.heldBytes();
        }

        @Override
        public void close() {
            batches.clear();
        }
    }

    private final RowOrder order;
    private final FilledSinks<Copies> sinks;
    private Deque<Batch> ready = new ArrayDeque<>();

    UnorderedRows(RowOrder order, FilledSinks<Copies> sinks) {
        this.order = order;
        this.sinks = sinks;
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public @Nullable Batch next() {
        while (ready.isEmpty()) {
            Copies done = sinks.next();
            if (done == null) {
                return null;
            }
            ready = done.batches;
        }
        return ready.removeFirst();
    }

    @Override
    public void close() {
        sinks.close();
    }
}
