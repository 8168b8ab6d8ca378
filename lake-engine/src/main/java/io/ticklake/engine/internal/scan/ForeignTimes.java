package io.ticklake.engine.internal.scan;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.parquet.internal.read.RowGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a replay has to find out first about other writers' files. Ours need none of it. */
public final class ForeignTimes {
    private static final int STEP_ROWS = 8192;

    private ForeignTimes() {}

    /** Whether {@link #prepare} may have anything to read. */
    public static boolean mightRead(FileSet files) {
        return !nullableKeys(files).isEmpty() || files.files().stream().anyMatch(file -> lacksBounds(files, file));
    }

    /** Refuses rows that have no place in replay order, and returns the files {@link #bounded(FileSet, Predicate) with their bounds}. */
    public static FileSet prepare(FileSet files, Predicate predicate, Grant grant) {
        for (String column : nullableKeys(files)) {
            long nulls = RowCounter.count(
                    files,
                    predicate.and(files.table().bind(Filter.isNull(column)).prunes()),
                    grant);
            if (nulls > 0) {
                throw new InvalidInputException("Column '" + column + "' is null in " + nulls
                        + " of the rows, which have no place in a replay; leave them out with the filter "
                        + Filter.isNotNull(column));
            }
        }
        return bounded(files, predicate, grant);
    }

    /**
     * The files that may match, each with its first and last time: from the log, the footer or else its pages. Without
     * them, every window of a replay would have to read every file.
     */
    public static FileSet bounded(FileSet files, Predicate predicate) {
        try (Grant grant = files.resources().memory().grant("Reading the files' times")) {
            return bounded(files, predicate, grant);
        }
    }

    private static FileSet bounded(FileSet files, Predicate predicate, Grant grant) {
        List<FileEntry> entries = new ArrayList<>(files.candidates(predicate));
        List<FileEntry> unknown =
                entries.stream().filter(file -> lacksBounds(files, file)).toList();
        if (unknown.isEmpty()) {
            return files;
        }
        Column time = files.timeColumn();
        try (FileOpener opener = new FileOpener(files.files(unknown), grant);
                PartReader reader = new PartReader(files)) {
            entries.replaceAll(file -> !lacksBounds(files, file)
                    ? file
                    : file.withStats(
                            time.name(),
                            opener.openNext().stream()
                                    .map(group -> isBounded(group.stats(time))
                                            ? group.stats(time)
                                            : measure(files, group, reader))
                                    .reduce(ColumnStats.ofNulls(0), ColumnStats::merge)));
        }
        return files.files(entries);
    }

    private static ColumnStats measure(FileSet files, RowGroup group, PartReader reader) {
        Batch batch = new Batch(Schema.of(files.timeColumn()));
        reader.start(new Part(Pruning.plan(files, group, batch.schema().columns(), Predicate.constant(true))));
        LongVector times = batch.longs(0);
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        long nulls = 0;
        for (; reader.read(batch, STEP_ROWS) > 0; batch.clear()) {
            for (int row = 0; row < times.size(); row++) {
                if (times.isNull(row)) {
                    nulls++;
                } else {
                    first = Math.min(first, times.values()[row]);
                    last = Math.max(last, times.values()[row]);
                }
            }
        }
        return first > last ? ColumnStats.ofNulls(nulls) : new ColumnStats(Key.of(first), Key.of(last), nulls, false);
    }

    private static List<String> nullableKeys(FileSet files) {
        return Stream.of(files.table().timeColumn(), files.table().symbolColumn())
                .filter(name -> files.table().schema().column(name).nullable())
                .toList();
    }

    private static boolean lacksBounds(FileSet files, FileEntry file) {
        return file.layout() == null && !isBounded(file.statsOf(files.table().timeColumn()));
    }

    private static boolean isBounded(ColumnStats stats) {
        return stats.allNull() || (stats.min() != null && stats.max() != null);
    }
}
