package io.ticklake.engine.internal.stored;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.KeySet;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Ticks that go from the start of a table have expired, which is no correction. The time up to which that has happened is the
 * table's horizon. Only a restore lowers it, lest one late tick of an expired day be taken for the whole day.
 *
 * <p>Our own deletes record it as the log's cutoff. Those of other tools show only in the files.
 */
public final class Horizons {
    private Horizons() {}

    /** The cutoff to record, if a commit that turns some files into others empties their first days. */
    public static Optional<Instant> cutoffBetween(FileSet before, FileSet after) {
        if (!daysOf(before).allMatch(TimeRange::hasStart)) {
            return Optional.empty();
        }
        long cutoff = cutoffOf(before);
        long first = firstDay(after, cutoff);
        return first > firstDay(before, cutoff) || firstDay(after, Long.MIN_VALUE) > firstDay(before, Long.MIN_VALUE)
                ? Optional.of(Instant.EPOCH.plusNanos(endOfLastDayBefore(first, before)))
                : Optional.empty();
    }

    /** A table's horizon, given what a query's last run saw of it and of its files, and some days that had ticks then. */
    static long since(QueryMemory.Input last, SpanHashes lastFiles, Stream<TimeRange> lastDays, FileSet table) {
        long known = last.horizon();
        if (table.cutoff().commitMillis() != last.cutoffCommit()) {
            long cutoff = cutoffOf(table);
            if (cutoff <= last.firstDay()) {
                // No day has expired, so a restore has set it, and may have brought some back.
                return cutoff == Long.MIN_VALUE ? cutoff : Math.max(cutoff, Math.min(known, firstDay(table, cutoff)));
            }
            known = Math.max(known, cutoff);
        }
        long first = firstDay(table, known);
        if (first <= last.firstDay()) {
            return known;
        }
        // Only what was there can have expired. Where that ended inside a file, only our own deletes tell.
        boolean isRecorded = known > last.firstDay();
        return Stream.concat(lastFiles.spans(), lastDays)
                .filter(span -> span.start() < first && (span.end() <= first || !isRecorded))
                .mapToLong(span -> Math.min(first, span.end()))
                .reduce(known, Math::max);
    }

    /** In epoch nanoseconds. */
    static long cutoffOf(FileSet table) {
        return TimeUnit.MILLISECONDS.toNanos(table.cutoff().beforeMillis());
    }

    /** The start of a table's first day from a time on, or the greatest long. It reads a row if the log cannot tell. */
    static long firstDay(FileSet table, long from) {
        long first = daysOf(table)
                .filter(span -> span.end() > from)
                .mapToLong(TimeRange::start)
                .reduce(Long.MAX_VALUE, Math::min);
        if (first >= from && first != Long.MIN_VALUE) {
            return first;
        }
        Column start = RowType.of(table.table()).startColumn();
        TableScan later = TableScan.of("", table, new TimeRange(from, Long.MAX_VALUE).asPredicate(start), false);
        try (Feed rows = PlannedSource.of(PlannedSource.of(later, table.resources())
                        .select(start.name())
                        .limit(1))
                .openInOrder()) {
            Batch row = rows.next();
            if (row == null) {
                return Long.MAX_VALUE;
            }
            long time = TimeRange.nanosOf(Values.stored(row.vector(start.name()), 0), start.type());
            return TimeSet.dayOf(time, table.table().session()).start();
        }
    }

    /** A later day without ticks has lost none, and may yet be loaded. It reads the files that go on past the time. */
    private static long endOfLastDayBefore(long time, FileSet table) {
        List<FileEntry> straddling = table.files().stream()
                .filter(file -> FileTimes.daysOf(file, table.table()).end() > time)
                .toList();
        TimeSet earlier = TimeSet.of(new TimeRange(Long.MIN_VALUE, time));
        return Stream.concat(
                        daysOf(table).filter(span -> span.end() <= time),
                        DayHashes.read(table.files(straddling), earlier, KeySet.FULL, false).days().stream())
                .mapToLong(TimeRange::end)
                .reduce(Long.MIN_VALUE, Math::max);
    }

    private static Stream<TimeRange> daysOf(FileSet table) {
        return table.files().stream().map(file -> FileTimes.daysOf(file, table.table()));
    }
}
