package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.plan.GrowingTable;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.batch.Batch;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a {@link TableScan} for a live cursor, as one ordinary read after another: each from where the last stopped up to the watermark. */
final class EndlessScan implements Feed {
    private final TableScan scan;
    private final GrowingTable table;
    private final Watermark watermark;
    private final Grant grant;
    private RowOrder order;
    private UnaryOperator<Feed> steps = rows -> rows;

    /** All rows before this time have been given. */
    private long from = Long.MIN_VALUE;

    private @Nullable Read read;

    private record Read(BatchCursor rows, long version, long until) {}

    /** Takes over the grant. */
    EndlessScan(TableScan scan, GrowingTable table, Watermark watermark, Grant grant) {
        this.scan = scan;
        this.table = table;
        this.watermark = watermark;
        this.grant = grant;
        this.order = scan.type().order();
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public Feed map(RowOrder result, Supplier<BatchStep> step) {
        UnaryOperator<Feed> below = steps;
        steps = rows -> below.apply(rows).map(result, step);
        order = result;
        return this;
    }

    @Override
    public @Nullable Batch next() {
        while (from < watermark.nanos()) {
            if (read == null || read.version != table.version()) {
                endRead();
                read = startRead();
            }
            try {
                BatchCursor rows = read.rows;
                rows.moveTo(rows.size());
                if (rows.hasRow()) {
                    passTo(rows.latestNanos() + 1);
                    return rows.batch();
                }
                passTo(read.until);
                endRead();
            } catch (NotFoundException e) {
                // A vacuum may have deleted files whose rows a newer version holds elsewhere.
                if (!table.catchUp()) {
                    throw e;
                }
            }
        }
        endRead();
        return null;
    }

    @Override
    public void close() {
        endRead();
        grant.close();
    }

    private Read startRead() {
        long until = watermark.nanos();
        FileSet files = scan.files().files(table.files());
        // Only the history is worth a place in the replay cache.
        TableScan part =
                scan.over(from == Long.MIN_VALUE ? files : files.forOneRead()).within(new TimeRange(from, until));
        return new Read(
                new BatchCursor(steps.apply(new ScanFeed(part, grant.part("reading")))), table.version(), until);
    }

    private void passTo(long nanos) {
        from = nanos;
        table.markRead(nanos);
    }

    private void endRead() {
        if (read != null) {
            read.rows.close();
            read = null;
        }
    }
}
