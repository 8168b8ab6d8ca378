package io.ticklake.engine.internal.scan;

import io.ticklake.Column;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.Verdict;
import io.ticklake.parquet.internal.read.RowGroup;
import io.ticklake.parquet.internal.read.RowGroupPlan;
import java.util.List;
import java.util.stream.Stream;

/** Decides from statistics which files, and which pages of a row group, a predicate leaves to be read. */
public final class Pruning {
    /** A row group beyond this fraction of the lake's memory is fetched in pieces. */
    private static final int FETCH_DIVISOR = 4;

    /** However many operations run, a default slice is fetched in one go. */
    private static final long MIN_SHARED_FETCH_BYTES = 4 << 20;

    private Pruning() {}

    /** What the log's statistics say about a file. */
    public static Verdict verdict(FileEntry file, Predicate predicate) {
        return predicate.verdict(column -> file.statsOf(column.name()));
    }

    /** The pages of a row group to read, and the requests that fetch them. */
    public static RowGroupPlan plan(FileSet files, RowGroup group, List<Column> columns, Predicate predicate) {
        return plan(files, group, columns, predicate, maxFetchBytes(files));
    }

    /** The same, in smaller pieces while other operations leave the grant less than it would have alone. */
    public static RowGroupPlan plan(
            FileSet files, RowGroup group, List<Column> columns, Predicate predicate, Grant grant) {
        long alone = maxFetchBytes(files);
        long now = Math.round((double) grant.bytes() / grant.bytesIfAlone() * alone);
        return plan(files, group, columns, predicate, Math.min(alone, Math.max(now, MIN_SHARED_FETCH_BYTES)));
    }

    private static RowGroupPlan plan(
            FileSet files, RowGroup group, List<Column> columns, Predicate predicate, long maxFetchBytes) {
        if (files.table().inferred()) {
            Stream.concat(columns.stream(), predicate.columns()).forEach(group.file()::requireType);
        }
        return new RowGroupPlan(
                group,
                columns,
                predicate,
                files.folder().readHints().mergeGapBytes(),
                maxFetchBytes,
                files.folder().footers());
    }

    private static long maxFetchBytes(FileSet files) {
        return files.resources().options().memoryBytes() / FETCH_DIVISOR;
    }
}
