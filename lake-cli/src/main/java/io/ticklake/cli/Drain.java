package io.ticklake.cli;

import io.ticklake.TickBatchCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.internal.batch.Batch;

/** Reads a scan in full, keeps nothing, and returns the number of rows. */
final class Drain {
    private Drain() {}

    static long scan(TickSource scan) {
        long rows = 0;
        try (BulkAccess.Batches batches = BulkAccess.read(scan)) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                rows += batch.size();
            }
        }
        return rows;
    }

    /** Nobody sees these rows, so they may look ahead. */
    static long replay(TickSource scan) {
        long rows = 0;
        try (TickBatchCursor batch = scan.allowLookAhead().replayBatches()) {
            while (batch.next()) {
                rows += batch.size();
            }
        }
        return rows;
    }
}
