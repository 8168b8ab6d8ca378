package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans an unordered scan: the files in order of arrival, a row group or a few small ones to each job. */
public final class ScanPlanner implements Job.Planner<ScanJob> {
    /** Small enough for the second-level cache. Just under a power of two, as Arrow rounds its buffers up to one. */
    public static final int BATCH_ROWS = 8_184;

    /** A smaller job would cost more to hand to another thread than to do. */
    private static final int MIN_JOB_ROWS = 32_768;

    private static final int MAX_JOB_PARTS = 64;

    private final FileSet files;
    private final Predicate predicate;
    private final Projection projection;
    private final Grant grant;
    private final FileOpener opener;
    private Iterator<RowGroup> groups = Collections.emptyIterator();

    public ScanPlanner(
            FileSet files,
            Predicate predicate,
            Projection projection,
            Grant grant,
            Function<FileEntry, ParquetFile> open) {
        this.files = files;
        this.predicate = predicate;
        this.projection = projection;
        this.grant = grant;
        this.opener = new FileOpener(files, files.candidates(predicate), grant, open);
    }

    @Override
    public @Nullable ScanJob next() {
        // A portion for each worker's result, and one for the bytes that they fetch.
        long maxResultBytes =
                Math.max(1, grant.bytes() / (files.resources().options().threads() + 3));
        List<Part> parts = new ArrayList<>();
        long rows = 0;
        long fetchedBytes = 0;
        long extraBytesPerRow = 0;
        while (rows < MIN_JOB_ROWS
                && parts.size() < MAX_JOB_PARTS
                && fetchedBytes < maxResultBytes
                && (groups.hasNext() || opener.peek() != null)) {
            if (!groups.hasNext()) {
                groups = opener.openNext().iterator();
                continue;
            }
            RowGroupPlan plan = Pruning.plan(files, groups.next(), projection.stored(), predicate, grant);
            if (plan.candidateRows() > 0) {
                Part part = new Part(plan);
                parts.add(part);
                rows += plan.candidateRows();
                fetchedBytes += part.fetchedBytes();
                extraBytesPerRow = Math.max(extraBytesPerRow, projection.extraBytesPerRow(plan.group()));
            }
        }
        if (parts.isEmpty()) {
            return null;
        }
        // Twice the slots leaves room for symbols spelled out and for buffers rounded up.
        long rowBytes = 2L * Batch.rowBytes(projection.schema()) + extraBytesPerRow + 1;
        int batchRows = (int) Math.max(1, Math.min(Math.min(rows, BATCH_ROWS), maxResultBytes / 4 / rowBytes));
        long resultBytes = Math.min(maxResultBytes, (rows + batchRows) * rowBytes);
        return new ScanJob(parts, batchRows, resultBytes, fetchedBytes + resultBytes + projection.pageBytes(parts));
    }

    @Override
    public void close() {
        opener.close();
    }
}
