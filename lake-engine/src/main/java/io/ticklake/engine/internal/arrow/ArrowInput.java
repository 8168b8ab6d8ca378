package io.ticklake.engine.internal.arrow;

import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.scan.SourceSpec;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A user's own Arrow batches as the start of a plan. Each read opens them anew. */
public record ArrowInput(TableSpec spec, Callable<? extends ArrowReader> batches, RowType type) implements Plan {
    public static ArrowInput of(TableSpec spec, Callable<? extends ArrowReader> batches) {
        return new ArrowInput(spec, batches, RowType.of(SourceSpec.of(spec)));
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public String describe() {
        return "Arrow batches of " + String.join(", ", type.schema().names());
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        return this;
    }

    @Override
    public Feed open(Builder builder) {
        return new ArrowInputFeed(this, builder.grant());
    }
}
