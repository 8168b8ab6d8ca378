package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Spares;
import io.ticklake.engine.internal.work.Worker;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import java.util.function.Supplier;

/** Does the jobs of an unordered scan: it decodes batch after batch and gives each to its sink, on the worker's thread. */
public final class ScanReader<S extends ScanReader.Sink> implements Job.Reader<ScanJob> {
    /** Turns batches into whatever the consumer will take from it. */
    public interface Sink extends Worker {
        /** Takes a batch that is about to be reused, and returns the bytes that it keeps for it. */
        long accept(Batch batch, int rows);
    }

    /** A spare batch may take this much: a full one of a dozen columns. */
    private static final long MAX_SPARE_BYTES = 1 << 20;

    private final Projection projection;
    private final Grant grant;
    private final PartReader reader;
    private final Spares spares;
    private final S sink;
    private Batch batch;
    private ScanJob job = new ScanJob(List.of(), 1, 0, 0);
    private int nextPart;
    private boolean withinPart;

    /** Starts an unordered scan, with a sink for each worker. The caller closes the grant. */
    public static <S extends Sink> ReadAhead<ScanJob, ScanReader<S>> start(
            FileSet files, Predicate predicate, Projection projection, Grant grant, Supplier<S> sinks) {
        Grant part = grant.part("unordered scan");
        ScanPlanner planner = new ScanPlanner(files, predicate, projection, part, new Footers(files)::open);
        return new ReadAhead<>(files, planner, part, () -> new ScanReader<>(files, projection, part, sinks.get()));
    }

    private ScanReader(FileSet files, Projection projection, Grant grant, S sink) {
        this.grant = grant;
        this.projection = projection;
        this.reader = new PartReader(files);
        this.spares = files.resources().spares();
        this.batch = spares.take(projection.schema(), Batch.class, MAX_SPARE_BYTES)
                .orElseGet(() -> new Batch(projection.schema()));
        this.sink = sink;
    }

    public S sink() {
        return sink;
    }

    @Override
    public void begin(ScanJob newJob) {
        job = newJob;
        nextPart = 0;
        withinPart = false;
        resume();
    }

    @Override
    public boolean resume() {
        boolean produced = false;
        long keptBytes = 0;
        while (keptBytes < job.resultBytes()) {
            int rows = fillBatch();
            if (rows == 0) {
                break;
            }
            keptBytes += sink.accept(batch, rows);
            produced = true;
        }
        return produced;
    }

    @Override
    public void close() {
        sink.close();
        reader.close();
        batch.clear();
        spares.give(projection.schema(), batch, batch.heldBytes());
        batch = new Batch(projection.schema());
    }

    private int fillBatch() {
        grant.requireNotCancelled();
        batch.clear();
        int rows = 0;
        while (rows < job.batchRows() && (withinPart || nextPart < job.parts().size())) {
            if (!withinPart) {
                reader.start(job.parts().get(nextPart++));
            }
            rows += reader.read(batch, job.batchRows() - rows);
            withinPart = rows == job.batchRows();
        }
        projection.derive(batch);
        return rows;
    }
}
