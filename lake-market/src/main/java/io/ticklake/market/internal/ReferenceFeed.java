package io.ticklake.market.internal;

import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.ScanStatistics;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The feed of a step that must first read its reference data. That happens at the first read, and is charged to the query
 * until the feed is closed. The steps above it still reach the table scan's workers. Not thread-safe.
 */
public final class ReferenceFeed implements Feed {
    private final Builder query;
    private final String work;
    private final MemoryBudget.Reservation memory;
    private Supplier<Feed> opener;
    private RowOrder order;
    private @Nullable Feed rows;
    private long chargedBytes;

    /**
     * Reads nothing yet.
     *
     * @param work begins the error if memory runs out, as in "Keeping the actions"
     * @param prepare reads the reference data through this feed, and opens the step's rows
     */
    public ReferenceFeed(RowOrder order, Builder query, String work, Function<ReferenceFeed, Feed> prepare) {
        this.order = order;
        this.query = query;
        this.work = work;
        this.memory = query.grant().reservation();
        this.opener = () -> prepare.apply(this);
    }

    /** Shows a consumer some columns of the rows that match, each symbol's in replay order, and keeps this much for each row. */
    public void read(Plan plan, Predicate wanted, List<String> columns, long bytesPerRow, Consumer<Batch> consumer) {
        // Statistics of its own, since a symbol that is absent here is not missing from the query.
        try (Grant grant = query.grant().part(work);
                Feed batches = query.planner()
                        .push(Where.of(plan, wanted), Demand.of(columns, Order.BY_SYMBOL))
                        .open(new Builder(query.resources(), query.planner(), grant, new ScanStatistics()))) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                chargedBytes += batch.size() * bytesPerRow;
                memory.require(chargedBytes, work);
                consumer.accept(batch);
            }
        }
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public Feed map(RowOrder result, Supplier<BatchStep> steps) {
        Supplier<Feed> below = opener;
        opener = () -> below.get().map(result, steps);
        order = result;
        return this;
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = opener.get();
        }
        return rows.next();
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
        memory.close();
    }
}
