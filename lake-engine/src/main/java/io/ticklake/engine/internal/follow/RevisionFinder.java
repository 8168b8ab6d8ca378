package io.ticklake.engine.internal.follow;

import io.ticklake.Column;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Revision;
import io.ticklake.Scan;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.query.EngineScan;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.replay.RowHasher;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out whether a commit changed rows that have been read. The log's statistics usually rule that out. Otherwise it compares
 * those rows in the files that the commit removed and added, so a delete that only copied them is no revision.
 *
 * @param read true for the rows that have been read
 */
record RevisionFinder(String name, FileSet table, Predicate read) {
    Optional<Revision> find(LogState before, TableLog.Step step) {
        if (!step.addsRows() && !step.removesRows()) {
            return Optional.empty();
        }
        List<FileEntry> removed = table.files(before.filesNotIn(step.state())).candidates(read);
        List<FileEntry> added = table.files(step.state().filesNotIn(before)).candidates(read);
        List<FileEntry> fresh = added.stream().filter(step::addsNewRowsIn).toList();
        List<FileEntry> copied =
                added.stream().filter(file -> !step.addsNewRowsIn(file)).toList();
        try {
            return firstDifference(removed, added)
                    .map(time -> new Revision(
                            name,
                            step.commit(),
                            time,
                            scanOf(fresh).where(Filter.atLeast(time().name(), time)),
                            firstDifference(removed, copied).isPresent()));
        } catch (NotFoundException vacuumed) {
            return Optional.of(assumed(step.commit(), Stream.concat(removed.stream(), added.stream())));
        }
    }

    /** The time of the first row, in replay order, that is not the same in both. */
    private Optional<Instant> firstDifference(List<FileEntry> older, List<FileEntry> newer) {
        if (older.isEmpty() && newer.isEmpty()) {
            return Optional.empty();
        }
        try (HashedRows one = new HashedRows(scanOf(older));
                HashedRows other = new HashedRows(scanOf(newer))) {
            do {
                one.step();
                other.step();
            } while (!one.ended() && one.nanos == other.nanos && one.hash == other.hash);
            return one.ended() && other.ended()
                    ? Optional.empty()
                    : Optional.of(Instant.EPOCH.plusNanos(Math.min(one.nanos, other.nanos)));
        }
    }

    /** What must be assumed of files that can no longer be read. */
    private Revision assumed(Commit commit, Stream<FileEntry> files) {
        Instant earliest = files.map(file -> file.statsOf(time().name()).min())
                .map(min -> min == null ? Instant.MIN : Times.toInstant(min.asLong(), time().type()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return new Revision(name, commit, earliest, scanOf(List.of()), true);
    }

    private Scan scanOf(List<FileEntry> files) {
        return new EngineScan(table.files(files), null)
                .where(Filter.all(), read)
                .onMissingSymbols(absent -> {});
    }

    private Column time() {
        return RowType.of(table.table()).timeColumn();
    }

    /** Walks a scan in replay order, and shows the time and the hash of each row. */
    private static final class HashedRows implements AutoCloseable {
        private final BatchCursor rows;
        private final RowHasher hasher;
        private long[] hashes = {};
        long nanos;
        long hash;

        HashedRows(Scan scan) {
            this.rows = new BatchCursor(PlannedSource.of(scan).openInOrder());
            this.hasher = new RowHasher(IntStream.range(0, scan.schema().size()).toArray());
        }

        void step() {
            nanos = Long.MAX_VALUE;
            if (rows.hasRow()) {
                hashes = rows.row() == 0 ? hasher.hash(rows.batch()) : hashes;
                nanos = rows.timeNanos(rows.row());
                hash = hashes[rows.row()];
                rows.moveTo(rows.row() + 1);
            }
        }

        /** No row that has been read is as late as this. */
        boolean ended() {
            return nanos == Long.MAX_VALUE;
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
