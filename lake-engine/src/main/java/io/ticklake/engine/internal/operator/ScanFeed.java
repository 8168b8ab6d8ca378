package io.ticklake.engine.internal.operator;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.cache.CachedRows;
import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.Projection;
import io.ticklake.engine.internal.scan.ScanReader;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.EarlyBars;
import io.ticklake.internal.batch.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a {@link TableScan}, and on its workers the steps above it that need only one batch. It starts at the first read. */
public final class ScanFeed implements Feed {
    private final TableScan scan;
    private final Grant grant;
    private final List<Supplier<BatchStep>> steps = new ArrayList<>();
    private RowOrder order;
    private long stepBytesPerRow;
    private @Nullable Feed rows;

    /** Takes over the grant. */
    ScanFeed(TableScan scan, Grant grant) {
        this.scan = scan;
        this.grant = grant;
        this.order = scan.type().order();
        if (scan.order() != Order.NONE && order.bars()) {
            RowOrder stored = order;
            steps.add(() -> batch -> requireNoEarlyBar(batch, stored));
        }
    }

    @Override
    public RowOrder order() {
        return order;
    }

    @Override
    public Feed map(RowOrder result, Supplier<BatchStep> step) {
        List<Column> added = new ArrayList<>(result.schema().columns());
        added.removeAll(Set.copyOf(order.schema().columns()));
        stepBytesPerRow += Batch.rowBytes(new Schema(added));
        steps.add(step);
        order = result;
        return this;
    }

    public boolean isUnordered() {
        return scan.order() == Order.NONE;
    }

    /** In place of {@link #next} of an unordered scan: each worker gives its batches to a sink of its own. The caller closes the result. */
    public <S extends ScanReader.Sink> FilledSinks<S> readInto(Supplier<S> sinks) {
        return new FilledSinks<>(scan, projection(), grant, this::allSteps, sinks);
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = isUnordered() ? new UnorderedRows(order, readInto(UnorderedRows.Copies::new)) : openInOrder();
        }
        return rows.next();
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
        grant.close();
    }

    private Feed openInOrder() {
        FileSet files = scan.inReplayTime();
        CacheFolder cache = scan.replayCache();
        return cache == null
                ? new OrderedRows(
                        files, scan.predicate(), projection(), grant, scan.order() == Order.TOTAL, this::allSteps)
                : new CachedRows(cache, files, scan.predicate(), projection(), grant, this::allSteps);
    }

    private Projection projection() {
        return new Projection(scan.files().table(), scan.type().schema().columns(), stepBytesPerRow);
    }

    private BatchStep allSteps() {
        List<BatchStep> chain = steps.stream().map(Supplier::get).toList();
        return new BatchStep() {
            @Override
            public Batch apply(Batch batch) {
                Batch result = batch;
                for (int i = 0; i < chain.size() && result.size() > 0; i++) {
                    result = chain.get(i).apply(result);
                }
                return result;
            }

            @Override
            public void close() {
                chain.forEach(BatchStep::close);
            }
        };
    }

    private Batch requireNoEarlyBar(Batch bars, RowOrder columns) {
        LongVector starts = bars.longs(columns.start());
        LongVector ends = bars.longs(columns.time());
        int row = EarlyBars.firstEndingEarly(starts, ends);
        if (row >= 0) {
            throw new InvalidInputException("Cannot replay "
                    + scan.files().folder().location() + ": " + EarlyBars.describeEarlyEnd(starts, ends, row));
        }
        return bars;
    }
}
