package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.Diff;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.LogState;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Compares two versions. Files that both have are never opened. A file alone on its date is counted from the log; the
 * rest are merged by time, and their rows compared.
 */
final class Differ {
    private static final int ADDED = 0;
    private static final int REMOVED = 1;

    private final TableFiles table;
    private final SessionCalendar calendar;
    private final String timeColumn;

    /** Rows added and removed, by epoch day. */
    private final TreeMap<Integer, long[]> counts = new TreeMap<>();

    private Differ(TableFiles table, TableSpec spec) {
        this.table = table;
        calendar = new SessionCalendar(spec);
        timeColumn = spec.timeColumn();
    }

    static Diff between(TableFiles table, LogState from, LogState to) {
        List<FileEntry> added = to.filesNotIn(from);
        List<FileEntry> removed = from.filesNotIn(to);
        Differ differ = new Differ(table, to.spec());
        differ.compareRows(
                table.source(to.spec(), differ.countLoneFiles(added, removed, ADDED)),
                table.source(from.spec(), differ.countLoneFiles(removed, added, REMOVED)));
        return new Diff(
                from.version(),
                to.version(),
                columnsOnlyIn(to, from),
                columnsOnlyIn(from, to),
                table.describe(to.spec(), added),
                table.describe(from.spec(), removed),
                differ.counts.entrySet().stream()
                        .map(day -> new Diff.DateChange(
                                LocalDate.ofEpochDay(day.getKey()), day.getValue()[ADDED], day.getValue()[REMOVED]))
                        .toList());
    }

    private static List<Column> columnsOnlyIn(LogState one, LogState other) {
        return one.spec().schema().columns().stream()
                .filter(column -> !other.spec().schema().columns().contains(column))
                .toList();
    }

    /** Counts the files that lie within one date on which the other side has none, and returns the rest. */
    private List<FileEntry> countLoneFiles(List<FileEntry> files, List<FileEntry> others, int side) {
        Set<List<Integer>> contested = others.stream().map(this::days).collect(Collectors.toSet());
        List<FileEntry> rest = new ArrayList<>();
        for (FileEntry file : files) {
            List<Integer> days = days(file);
            int day = days.get(0);
            if (day == days.get(1)
                    && file.rows() > 0
                    && contested.stream().noneMatch(span -> span.get(0) <= day && day <= span.get(1))) {
                countsOf(day)[side] += file.rows();
            } else {
                rest.add(file);
            }
        }
        return rest;
    }

    /** The first and the last date that a file may hold. */
    private List<Integer> days(FileEntry file) {
        ColumnStats times = file.statsOf(timeColumn);
        return List.of(
                times.min() == null
                        ? Integer.MIN_VALUE
                        : calendar.epochDayOf(times.min().asLong()),
                times.max() == null
                        ? Integer.MAX_VALUE
                        : calendar.epochDayOf(times.max().asLong()));
    }

    private void compareRows(Source added, Source removed) {
        long memoryBytes = table.resources().memory().planningBytes() / 3;
        try (RowHashes after = new RowHashes(added, memoryBytes);
                RowHashes before = new RowHashes(removed, memoryBytes)) {
            while (after.hasNext() || before.hasNext()) {
                long time = Math.min(
                        after.hasNext() ? after.time() : Long.MAX_VALUE,
                        before.hasNext() ? before.time() : Long.MAX_VALUE);
                int afterRows = after.take(time);
                int beforeRows = before.take(time);
                int shared = countShared(after.taken(), afterRows, before.taken(), beforeRows);
                if (shared < afterRows || shared < beforeRows) {
                    long[] day = countsOf(calendar.epochDayOf(time));
                    day[ADDED] += afterRows - shared;
                    day[REMOVED] += beforeRows - shared;
                }
            }
        }
    }

    private long[] countsOf(int epochDay) {
        return counts.computeIfAbsent(epochDay, day -> new long[2]);
    }

    /** The size of the intersection of two sorted multisets. */
    private static int countShared(long[] left, int leftCount, long[] right, int rightCount) {
        int shared = 0;
        for (int i = 0, j = 0; i < leftCount && j < rightCount; ) {
            int order = Long.compare(left[i], right[j]);
            shared += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return shared;
    }
}
