package io.ticklake.engine.internal.arrow;

import io.ticklake.engine.internal.work.Grant;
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
import java.util.function.Consumer;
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
     */
    public record Shape(Schema columns, boolean dictionaries, long limit) {
        ArrowExport export(BufferAllocator allocator, Consumer<Batch> observer) {
            return new ArrowExport(columns, dictionaries, allocator, observer);
        }
    }

    private ArrowReaders() {}

    /** Workers decode row groups and fill Arrow buffers; the consumer only takes them over. */
    public static ArrowReader unordered(
            Selection selection, Shape shape, SymbolWatch watch, BufferAllocator allocator) {
        FileSet source = selection.source();
        Projection projection = new Projection(source.table(), watch.columnsFor(selection.columns()));
        Grant grant = source.resources().memory().grant("The query").cappedAt(allocator.getHeadroom() / 3);
        ReadAhead<ScanJob, ScanReader<ArrowExport>> jobs = ScanReader.start(
                source, selection.predicate(), projection, grant, () -> shape.export(allocator, watch::see));
        return new ExportReader(allocator, shape) {
            @Override
            @Nullable
            ArrowExport advance() {
                ScanReader<ArrowExport> done = jobs.next();
                if (done == null) {
                    watch.end();
                }
                return done == null ? null : done.sink();
            }

            @Override
            protected void closeReadSource() {
                jobs.close();
            }
        };
    }

    /** Batches of a schema as they come, with plain strings. Takes over the rows. */
    public static ArrowReader of(BulkAccess.Batches rows, Schema schema, BufferAllocator allocator) {
        Shape shape = new Shape(schema, false, Long.MAX_VALUE);
        ArrowExport export = shape.export(allocator, batch -> {});
        return new ExportReader(allocator, shape) {
            @Override
            @Nullable
            ArrowExport advance() {
                Batch batch = rows.next();
                if (batch == null) {
                    return null;
                }
                export.accept(batch, batch.size());
                return export;
            }

            @Override
            protected void closeReadSource() {
                export.close();
                rows.close();
            }
        };
    }

    /** Workers sort, and the consumer's thread turns their batches into Arrow a step at a time. Takes over the rows. */
    public static ArrowReader ordered(Feed rows, Shape shape, BufferAllocator allocator) {
        ArrowExport export = shape.export(allocator, batch -> {});
        Batch step = new Batch(rows.order().schema());
        return new ExportReader(allocator, shape) {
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
                export.close();
                rows.close();
            }
        };
    }
}
