package io.ticklake.importer.internal.columnar;

import io.ticklake.Scan;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that the engine's scan reads. */
abstract class ScanSource extends TypedSource {
    private final long rows;

    private final long maxBytes;
    private final Scan scan;
    private BulkAccess.@Nullable Batches batches;

    /** {@code rows} is only for the progress. The read plans for its share of the budget, or for {@code maxBytes} if that is less. */
    ScanSource(Scan scan, long rows, long maxBytes, Predicate<String> keeps) {
        super(keeps);
        this.scan = scan;
        this.rows = rows;
        this.maxBytes = maxBytes;
    }

    /** A column of the scan, as its field has it. */
    protected Vector convert(int field, Vector stored) {
        return stored;
    }

    @Override
    protected final @Nullable List<Vector> read() {
        if (batches == null) {
            batches = BulkAccess.read(scan, maxBytes);
        }
        Batch batch = batches.next();
        return batch == null
                ? null
                : IntStream.range(0, batch.schema().size())
                        .mapToObj(field -> convert(field, batch.vector(field)))
                        .toList();
    }

    @Override
    public final double progress() {
        return Math.min(1, (double) rowsRead() / Math.max(1, rows));
    }

    @Override
    public void close() {
        if (batches != null) {
            batches.close();
        }
    }
}
