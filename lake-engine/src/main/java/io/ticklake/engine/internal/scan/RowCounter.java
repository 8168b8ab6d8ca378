package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Counts matching rows: from the log where it settles a file, from a footer where that does, and only then from pages. */
public final class RowCounter implements ScanReader.Sink {
    private long rows;

    private RowCounter() {}

    /** Counts as an operation of its own. */
    public static long count(FileSet files, Predicate predicate) {
        try (Grant grant = files.resources().memory().grant("The count")) {
            return count(files, predicate, grant);
        }
    }

    public static long count(FileSet files, Predicate predicate, Grant grant) {
        long total = 0;
        List<FileEntry> unsettled = new ArrayList<>();
        for (FileEntry file : files.candidates(predicate)) {
            if (file.rows() != FileEntry.UNKNOWN && Pruning.verdict(file, predicate) == Verdict.ALL) {
                total += file.rows();
            } else {
                unsettled.add(file);
            }
        }
        // With no column to deliver, a row group that its statistics settle has no bytes to fetch.
        Projection nothing = new Projection(files.table(), List.of());

        try (ReadAhead<ScanJob, ScanReader<RowCounter>> jobs =
                ScanReader.start(files.files(unsettled), predicate, nothing, grant, RowCounter::new)) {
            for (ScanReader<RowCounter> done = jobs.next(); done != null; done = jobs.next()) {
                total += done.sink().rows;
                done.sink().rows = 0;
            }
        }
        return total;
    }

    @Override
    public long accept(Batch batch, int count) {
        rows += count;
        return 0;
    }

    @Override
    public void close() {}
}
