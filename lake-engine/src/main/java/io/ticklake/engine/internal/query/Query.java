package io.ticklake.engine.internal.query;

import io.ticklake.engine.internal.arrow.ArrowReaders;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.operator.LimitFeed;
import io.ticklake.engine.internal.operator.ScanFeed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Following;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.ScanStatistics;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** One run of a plan. It owns the grant of memory, and gives it back at the last row, at a failure or when it is closed. Not thread-safe. */
public final class Query implements Feed {
    private final Grant grant;
    private final ScanStatistics statistics = new ScanStatistics();
    private final boolean endless;
    private final Feed unlimited;
    private final Feed rows;
    private boolean ended;
    private boolean atWatermark;
    private boolean closed;

    /** Takes over the grant. The plan has been through the planner. */
    Query(Plan plan, long limit, ReadOptions options, Grant grant) {
        this(plan, limit, options, grant, Following.NONE);
    }

    /** The same, for a live cursor. Such a query ends only when it is closed. */
    Query(Plan plan, long limit, ReadOptions options, Grant grant, Following following) {
        this.grant = grant;
        this.endless = following.watermark().canRise();
        try {
            this.unlimited =
                    plan.open(new Builder(options.resources(), options.planner(), grant, statistics, following));
        } catch (RuntimeException e) {
            grant.close();
            throw e;
        }
        this.rows = new LimitFeed(unlimited, limit, statistics);
    }

    @Override
    public RowOrder order() {
        return rows.order();
    }

    @Override
    public @Nullable Batch next() {
        if (closed) {
            throw new IllegalStateException("This read was closed, or has failed");
        } else if (ended) {
            return null;
        }
        try {
            atWatermark = false;
            grant.requireNotCancelled();
            Batch batch = rows.next();
            atWatermark = batch == null && endless;
            if (batch == null && !endless) {
                end();
            }
            return batch;
        } catch (RuntimeException | Error e) {
            // No caller may carry on past missing rows.
            close();
            throw e;
        }
    }

    /** Whether it is a table scan in no order, whose batches are the caller's to keep. */
    public boolean isUnorderedScan() {
        return unlimited instanceof ScanFeed scan && scan.isUnordered();
    }

    @Override
    public void close() {
        closed = true;
        rows.close();
        grant.close();
        if (atWatermark) {
            statistics.report();
        }
    }

    /** Keeps its buffers within this much memory, and returns it. */
    public Query cappedAt(long bytes) {
        grant.cappedAt(bytes);
        return this;
    }

    Grant grant() {
        return grant;
    }

    /** Takes this query over. An unordered scan's workers fill Arrow's buffers themselves. */
    ArrowReader toArrow(ArrowReaders.Shape shape, BufferAllocator allocator) {
        if (!isUnorderedScan()) {
            return ArrowReaders.of(this, shape, allocator);
        }
        // Arrow rounds its buffers up and copies them as they grow.
        grant.cappedAt(allocator.getHeadroom() / 3);
        return ArrowReaders.unordered((ScanFeed) unlimited, shape, allocator, this::end, this::close);
    }

    private void end() {
        ended = true;
        rows.close();
        grant.close();
        statistics.report();
    }
}
