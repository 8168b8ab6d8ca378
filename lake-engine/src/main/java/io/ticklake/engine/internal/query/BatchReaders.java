package io.ticklake.engine.internal.query;

import io.ticklake.Schema;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.inventory.SymbolWatch;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.scan.ScanJob;
import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.engine.internal.scan.ScanReader;
import io.ticklake.internal.batch.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The two ways in which a source's rows become batches that the caller keeps. */
final class BatchReaders {
    private BatchReaders() {}

    /** Files in order of arrival, and rows as they lie in them. Workers decode and copy; the caller only takes over. */
    static BulkAccess.Batches unordered(Selection selection, long limit, SymbolWatch watch, long memoryBytes) {
        FileSet source = selection.source();
        Schema result = new Schema(selection.columns());
        Projection projection = new Projection(source.table(), watch.columnsFor(selection.columns()));
        ReadAhead<ScanJob, ScanReader<Copies>> jobs = ScanReader.start(
                source, selection.predicate(), projection, source.resources().memory().grant("The query"), () -> new Copies(result, watch));
        return new BulkAccess.Batches() {
            private Deque<Batch> ready = new ArrayDeque<>();
            private long rowsLeft = limit;

            @Override
            public @Nullable Batch next() {
                if (rowsLeft == 0) {
                    return null;
                }
                while (ready.isEmpty()) {
                    ScanReader<Copies> done = jobs.next();
                    if (done == null) {
                        watch.end();
                        return null;
                    }
                    ready = done.sink().batches;
                }
                Batch batch = ready.removeFirst();
                batch.truncate((int) Math.min(batch.size(), rowsLeft));
                rowsLeft -= batch.size();
                return batch;
            }

            @Override
            public void close() {
                jobs.close();
            }
        };
    }

    /** Some columns of a feed, whose batches may be far larger. Takes over the feed. */
    static BulkAccess.Batches ordered(Feed rows, Schema result) {
        return new BulkAccess.Batches() {
            private @Nullable Batch window;
            private int taken;

            @Override
            public @Nullable Batch next() {
                if (window == null || taken == window.size()) {
                    window = rows.next();
                    taken = 0;
                }
                if (window == null) {
                    return null;
                }
                Batch step = copy(window, taken, Math.min(ScanPlanner.BATCH_ROWS, window.size() - taken), result);
                taken += step.size();
                return step;
            }

            @Override
            public void close() {
                window = null;
                rows.close();
            }
        };
    }

    private static Batch copy(Batch source, int from, int rows, Schema columns) {
        Batch copy = new Batch(columns);
        copy.reserve(rows);
        for (int i = 0; i < columns.size(); i++) {
            copy.vector(i)
                    .append(
                            source.vector(
                                    source.schema().indexOf(columns.column(i).name())),
                            from,
                            rows);
        }
        return copy;
    }

    /** Keeps a copy of each batch that one worker decodes. */
    private static final class Copies implements ScanReader.Sink {
        private final Deque<Batch> batches = new ArrayDeque<>();
        private final Schema columns;
        private final SymbolWatch watch;

        Copies(Schema columns, SymbolWatch watch) {
            this.columns = columns;
            this.watch = watch;
        }

        @Override
        public long accept(Batch batch, int rows) {
            watch.see(batch);
            batches.addLast(copy(batch, 0, rows, columns));
            return batches.getLast().heldBytes();
        }

        @Override
        public void close() {
            batches.clear();
        }
    }
}
