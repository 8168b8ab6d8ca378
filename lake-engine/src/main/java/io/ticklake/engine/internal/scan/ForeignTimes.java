package io.ticklake.engine.internal.scan;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.Schema;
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
    public static boolean mightRead(FileSet source) {
        return !nullableKeys(source).isEmpty() || source.files().stream().anyMatch(file -> lacksBounds(source, file));
    }

    /** Refuses rows that have no place in replay order, and returns the source {@link #bounded}. */
    public static FileSet prepare(FileSet source, Predicate predicate) {
        for (String column : nullableKeys(source)) {
            long nulls = RowCounter.count(
                    source,
                    predicate.and(source.table().bind(Filter.isNull(column)).prunes()));
            if (nulls > 0) {
                throw new InvalidInputException("Column '" + column + "' is null in " + nulls
                        + " of the rows, which have no place in a replay; leave them out with the filter "
                        + Filter.isNotNull(column));
            }
        }
        return bounded(source, predicate);
    }

    /**
     * The files that may match, each with its first and last time: from the log, the footer or else its pages. Without
     * them, every window of a replay would have to read every file.
     */
    public static FileSet bounded(FileSet source, Predicate predicate) {
        List<FileEntry> files = new ArrayList<>(source.candidates(predicate));
        List<FileEntry> unknown =
                files.stream().filter(file -> lacksBounds(source, file)).toList();
        if (unknown.isEmpty()) {
            return source;
        }
        Column time = source.timeColumn();
        try (FileOpener opener = new FileOpener(source, unknown);
                PartReader reader = new PartReader(source)) {
            files.replaceAll(file -> !lacksBounds(source, file)
                    ? file
                    : file.withStats(
                            time.name(),
                            opener.openNext().stream()
                                    .map(group -> isBounded(group.stats(time))
                                            ? group.stats(time)
                                            : measure(source, group, reader))
                                    .reduce(ColumnStats.ofNulls(0), ColumnStats::merge)));
        }
        return source.files(files);
    }

    private static ColumnStats measure(FileSet source, RowGroup group, PartReader reader) {
        Batch batch = new Batch(Schema.of(source.timeColumn()));
        reader.start(new Part(source.plan(group, batch.schema().columns(), Predicate.constant(true))));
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

    private static List<String> nullableKeys(FileSet source) {
        return Stream.of(source.table().timeColumn(), source.table().symbolColumn())
                .filter(name -> source.table().schema().column(name).nullable())
                .toList();
    }

    private static boolean lacksBounds(FileSet source, FileEntry file) {
        return file.layout() == null && !isBounded(file.statsOf(source.table().timeColumn()));
    }

    private static boolean isBounded(ColumnStats stats) {
        return stats.allNull() || (stats.min() != null && stats.max() != null);
    }
}
