package io.ticklake.market.internal;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Consumer;

/** Reads reference data for a step, and charges it to the query until it is closed. Not thread-safe. */
public final class ReferenceReader implements AutoCloseable {
    private final Builder query;
    private final String work;
    private final MemoryBudget.Reservation memory;
    private long chargedBytes;

    /** {@code work} begins the error if memory runs out, as in "Keeping the actions". */
    ReferenceReader(Builder query, String work) {
        this.query = query.forLookups();
        this.work = work;
        this.memory = query.grant().reservation();
    }

    /** Shows a consumer some columns of the rows that match, each symbol's in replay order, and keeps this much for each row. */
    public void read(Plan plan, Predicate wanted, List<String> columns, long bytesPerRow, Consumer<Batch> consumer) {
        try (Grant grant = query.grant().part(work);
                Feed batches = query.planner()
                        .push(Where.of(plan, wanted), Demand.of(columns, Order.BY_SYMBOL))
                        .open(query.aside(grant))) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                chargedBytes += batch.size() * bytesPerRow;
                memory.require(chargedBytes, work);
                consumer.accept(batch);
            }
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
