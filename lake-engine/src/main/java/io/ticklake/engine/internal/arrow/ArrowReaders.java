package io.ticklake.engine.internal.arrow;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.FilledSinks;
import io.ticklake.engine.internal.operator.ScanFeed;
import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.internal.batch.Batch;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The ways in which a scan's rows become an {@link ArrowReader}. */
public final class ArrowReaders {
    /**
     * The form of a result.
     *
     * @param dictionaries whether strings come as indexes into a dictionary
     * @param limit the most rows to give
     * @param metadata for Arrow's schema
     */
    public record Shape(Schema columns, boolean dictionaries, long limit, Map<String, String> metadata) {
        ArrowExport export(BufferAllocator allocator) {
            return new ArrowExport(columns, dictionaries, allocator);
        }
    }

    private ArrowReaders() {}

    /**
     * Workers decode row groups and fill Arrow buffers; the consumer only takes them over.
     *
     * @param atEnd runs after the last row, unless the limit comes first
     */
    public static ArrowReader unordered(
            ScanFeed scan, Shape shape, BufferAllocator allocator, Runnable atEnd, Runnable onClose) {
        FilledSinks<ArrowExport> exports = scan.readInto(() -> shape.export(allocator));
        Runnable close = () -> {
            exports.close();
            onClose.run();
        };
        return new ExportReader(allocator, shape, close) {
            @Override
            @Nullable
            ArrowExport advance() {
                ArrowExport done = exports.next();
                if (done == null) {
                    atEnd.run();
                }
                return done;
            }
        };
    }

    /** The consumer's thread turns a feed's batches into Arrow, a step at a time. Takes over the rows. */
    public static ArrowReader of(Feed rows, Shape shape, BufferAllocator allocator) {
        ArrowExport export = shape.export(allocator);
        Batch step = new Batch(rows.order().schema());
        Runnable close = () -> {
            export.close();
            rows.close();
        };
        return new ExportReader(allocator, shape, close) {
            private @Nullable Batch sorted;
            private int taken;

            @Override
            @Nullable
            ArrowExport advance() {
                if (sorted == null || taken == sorted.size()) {
                    sorted = rows.next();
                    taken = 0;
                }
                if (sorted == null) {
                    return null;
                }
                int count = Math.min(ScanPlanner.BATCH_ROWS, sorted.size() - taken);
                // A dictionary must hold only the batch's own strings, which copying sees to.
                boolean whole = count == sorted.size() && !shape.dictionaries();
                if (!whole) {
                    step.clear();
                    step.append(sorted, taken, count);
                }
                taken += count;
                export.accept(whole ? sorted : step, count);
                return export;
            }

            @Override
            protected void closeReadSource() {
                sorted = null;
                super.closeReadSource();
            }
        };
    }
}
