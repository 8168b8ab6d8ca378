package io.ticklake.market.internal;

import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.GrowingTable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.internal.batch.Batch;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * In a live cursor, a step that is made from reference data. It is made anew when the watermark has passed a row of that data, or
 * its table has a new commit. So a late row still counts for the ticks that follow it.
 */
public final class RenewedStep implements BatchStep {
    private final Builder query;
    private final String work;
    private final Function<ReferenceReader, BatchStep> maker;
    private final Feed referenceRows;
    private final List<GrowingTable> tables;
    private List<Long> versions = List.of();
    private @Nullable ReferenceReader reader;
    private BatchStep step = BatchStep.NONE;

    /** The maker's step must be right for all rows before the watermark, and for later ones until the reference data changes. */
    public RenewedStep(Plan reference, Builder query, String work, Function<ReferenceReader, BatchStep> maker) {
        this.query = query;
        this.work = work;
        this.maker = maker;
        Plan times = query.planner().push(reference, Demand.of(List.of(), Order.TOTAL));
        this.referenceRows = times.open(query.aside(query.grant()));
        // Rolls by volume come from the ticks, whose whole history is too much to read at each commit.
        this.tables = reference.seeks()
                ? TableScan.allIn(times)
                        .map(scan -> query.tableOf(scan.files()))
                        .toList()
                : List.of();
    }

    @Override
    public Batch apply(Batch batch) {
        boolean stale = reader == null;
        while (referenceRows.next() != null) {
            stale = true;
        }
        List<Long> current = tables.stream().map(GrowingTable::version).toList();
        if (stale || !current.equals(versions)) {
            discard();
            versions = current;
            reader = new ReferenceReader(query, work);
            step = maker.apply(reader);
        }
        return step.apply(batch);
    }

    @Override
    public void close() {
        discard();
        referenceRows.close();
    }

    private void discard() {
        step.close();
        step = BatchStep.NONE;
        if (reader != null) {
            reader.close();
        }
    }
}
