package io.ticklake.engine.internal.bulk;

import io.ticklake.Schema;
import io.ticklake.engine.internal.query.Query;
import io.ticklake.engine.internal.scan.ScanPlanner;
import io.ticklake.internal.batch.Batch;
import org.jspecify.annotations.Nullable;

/** A query's rows as batches that the caller keeps. */
final class BatchReader implements BulkAccess.Batches {
    private final Query rows;
    private final Schema columns;
    private @Nullable Batch current;
    private int taken;

    /** Takes over the query. */
    BatchReader(Query rows, Schema columns) {
        this.rows = rows;
        this.columns = columns;
    }

    @Override
    public @Nullable Batch next() {
        if (rows.isUnorderedScan()) {
            return rows.next();
        } else if (current == null || taken == current.size()) {
            current = rows.next();
            taken = 0;
        }
        if (current == null) {
            return null;
        }
        int count = Math.min(ScanPlanner.BATCH_ROWS, current.size() - taken);
        Batch copy = new Batch(columns);
        copy.reserve(count);
        for (int i = 0; i < columns.size(); i++) {
            copy.vector(i).append(current.vector(columns.column(i).name()), taken, count);
        }
        taken += count;
        return copy;
    }

    @Override
    public void close() {
        current = null;
        rows.close();
    }
}
