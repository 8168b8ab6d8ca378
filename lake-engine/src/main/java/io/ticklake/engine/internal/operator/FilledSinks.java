package io.ticklake.engine.internal.operator;

import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ReadAhead;
import io.ticklake.engine.internal.scan.ScanJob;
import io.ticklake.engine.internal.scan.ScanReader;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.batch.Batch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An unordered scan whose workers decode, apply their steps and fill their sinks. The consumer only takes the results over. */
public final class FilledSinks<S extends ScanReader.Sink> implements AutoCloseable {
    private record AfterStep<S extends ScanReader.Sink>(BatchStep step, S sink) implements ScanReader.Sink {
        @Override
        public long accept(Batch batch, int rows) {
            Batch result = step.apply(batch);
            return result.size() == 0 ? 0 : sink.accept(result, result.size());
        }

        @Override
        public void close() {
            step.close();
            sink.close();
        }
    }

    private final ReadAhead<ScanJob, ScanReader<AfterStep<S>>> jobs;

    FilledSinks(TableScan scan, Projection projection, Grant grant, Supplier<BatchStep> steps, Supplier<S> sinks) {
        jobs = ScanReader.start(
                scan.files(), scan.predicate(), projection, grant, () -> new AfterStep<>(steps.get(), sinks.get()));
    }

    /** The sink that holds the next rows, if it holds any, until the next call; null after the last. */
    public @Nullable S next() {
        ScanReader<AfterStep<S>> done = jobs.next();
        return done == null ? null : done.sink().sink();
    }

    @Override
    public void close() {
        jobs.close();
    }
}
