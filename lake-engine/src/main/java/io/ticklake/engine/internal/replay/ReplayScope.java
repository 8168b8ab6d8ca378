package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.Pruning;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;

/** What all the windows of one replay have in common: the rows and columns that it reads, and its memory. */
record ReplayScope(FileSet files, Predicate predicate, Projection projection, Grant grant) {
    /** The pages of a row group that the replay needs. */
    RowGroupPlan plan(RowGroup group) {
        return Pruning.plan(files, group, projection.stored(), predicate, grant);
    }

    /** The pages of a row group that the replay needs from one time to another, both included. */
    RowGroupPlan plan(Span span, long first, long last) {
        if (span.isWithin(first, last)) {
            return span.plan();
        }
        Predicate times = new Predicate.Leaf(files.timeColumn(), KeySet.closed(Key.of(first), Key.of(last)), false);
        return Pruning.plan(files, span.plan().group(), projection.stored(), predicate.and(times), grant);
    }

    /** A row is held as read and as sorted, and the sort needs scratch space for it. */
    long slotBytesPerRow() {
        return 2L * projection.rowBytes() + TickSorter.BYTES_PER_ROW;
    }
}
