package io.ticklake.engine.internal.table;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.Diff;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.keys.Extent;
import io.ticklake.engine.internal.keys.OverlapIndex;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two versions. A file alone on its date is counted from the log; the rest are merged by time, and their rows
 * compared. A file that both have is opened only where rewritten rows may have moved past its own.
 */
final class Differ {
    private static final int ADDED = 0;
    private static final int REMOVED = 1;
    private static final int REORDERED = 2;

    private final TableFiles table;
    private final SessionCalendar calendar;
    private final String timeColumn;

    /** Rows added, removed and reordered, by epoch day. */
    private final TreeMap<Integer, long[]> counts = new TreeMap<>();

    private Differ(TableFiles table, TableSpec spec) {
        this.table = table;
        calendar = new SessionCalendar(spec);
        timeColumn = spec.timeColumn();
    }

    static Diff between(TableFiles table, LogState first, LogState second) {
        Optional<LogState> columns = sharedColumns(first, second);
        LogState from = columns.map(first::withColumnsOf).orElse(first);
        LogState to = columns.map(second::withColumnsOf).orElse(second);
        List<FileEntry> added = to.filesNotIn(from);
        List<FileEntry> removed = from.filesNotIn(to);
        Differ differ = new Differ(table, to.spec());
        List<FileEntry> newer = differ.countLoneFiles(added, removed, ADDED);
        List<FileEntry> older = differ.countLoneFiles(removed, added, REMOVED);
        Set<String> compared = sharedAmong(newer, older, from, to);
        Stream.concat(newer.stream(), older.stream()).forEach(file -> compared.add(file.id()));
        differ.compareRows(filesOf(table, to, compared), filesOf(table, from, compared));
        return new Diff(
                from.version(),
                to.version(),
                columnsOnlyIn(second, first),
                columnsOnlyIn(first, second),
                table.describe(to.spec(), added),
                table.describe(from.spec(), removed),
                differ.counts.entrySet().stream()
                        .map(day -> new Diff.DateChange(
                                LocalDate.ofEpochDay(day.getKey()),
                                day.getValue()[ADDED],
                                day.getValue()[REMOVED],
                                day.getValue()[REORDERED]))
                        .toList());
    }

    /**
     * If another engine has renamed, dropped or widened a column in between: the version with whose columns both are read, so
     * that this alone changes no row. It is the one whose columns can hold the other's values.
     */
    private static Optional<LogState> sharedColumns(LogState first, LogState second) {
        DeltaSchema one = first.deltaSchema();
        DeltaSchema other = second.deltaSchema();
        if (one.names().equals(other.names()) && one.typeChanges().equals(other.typeChanges())) {
            return Optional.empty();
        }
        return Stream.of(second, first)
                .max(Comparator.comparingInt(Differ::widenings).thenComparingLong(state -> -requiredColumns(state)));
    }

    private static int widenings(LogState state) {
        return state.deltaSchema().typeChanges().values().stream()
                .mapToInt(Integer::intValue)
                .sum();
    }

    private static long requiredColumns(LogState state) {
        return state.spec().schema().columns().stream()
                .filter(column -> !column.nullable())
                .count();
    }

    /** The ids of the files of both versions that overlap an added and a removed one. */
    private static Set<String> sharedAmong(List<FileEntry> added, List<FileEntry> removed, LogState from, LogState to) {
        List<OverlapIndex> sides = List.of(new OverlapIndex(to.spec(), added), new OverlapIndex(to.spec(), removed));
        return to.files().stream()
                .filter(file -> from.contains(file)
                        && sides.stream()
                                .noneMatch(side -> side.overlapping(Extent.of(to.spec(), List.of(file)))
                                        .isEmpty()))
                .map(FileEntry::id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static FileSet filesOf(TableFiles table, LogState state, Set<String> ids) {
        return table.fileSet(
                state.spec(),
                state.files().stream().filter(file -> ids.contains(file.id())).toList());
    }

    /** A name that has passed to another column counts as both gone and new. */
    private static List<Column> columnsOnlyIn(LogState one, LogState other) {
        return one.spec().schema().columns().stream()
                .filter(column -> !other.spec().schema().columns().contains(column)
                        || !one.deltaSchema()
                                .names()
                                .agrees(column.name(), other.deltaSchema().names()))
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

    private void compareRows(FileSet added, FileSet removed) {
        try (Grant grant = table.grant("diff");
                Grant hashes = grant.part("hashes");
                RowHashes after = new RowHashes(added, grant, hashes.reservation());
                RowHashes before = new RowHashes(removed, grant, hashes.reservation())) {
            while (after.hasNext() || before.hasNext()) {
                long time = Math.min(
                        after.hasNext() ? after.time() : Long.MAX_VALUE,
                        before.hasNext() ? before.time() : Long.MAX_VALUE);
                int afterRows = after.take(time);
                int beforeRows = before.take(time);
                if (afterRows == 0 || beforeRows == 0) {
                    countsOf(calendar.epochDayOf(time))[afterRows > 0 ? ADDED : REMOVED] += afterRows + beforeRows;
                } else if (!Arrays.equals(after.taken(), 0, afterRows, before.taken(), 0, beforeRows)) {
                    compareInstant(
                            Arrays.copyOf(after.taken(), afterRows),
                            Arrays.copyOf(before.taken(), beforeRows),
                            calendar.epochDayOf(time));
                }
            }
        }
    }

    /** Counts how the hashes of one instant's rows, in replay order, differ. */
    private void compareInstant(long[] after, long[] before, int epochDay) {
        long[] day = countsOf(epochDay);
        Map<Long, Integer> surplus = new HashMap<>();
        Arrays.stream(after).forEach(row -> surplus.merge(row, 1, Integer::sum));
        Arrays.stream(before).forEach(row -> surplus.merge(row, -1, Integer::sum));
        surplus.values().forEach(rows -> day[rows > 0 ? ADDED : REMOVED] += Math.abs(rows));
        LongPredicate inBoth = row -> requireNonNull(surplus.get(row)) == 0;
        long[] stayedAfter = Arrays.stream(after).filter(inBoth).toArray();
        long[] stayedBefore = Arrays.stream(before).filter(inBoth).toArray();
        day[REORDERED] += IntStream.range(0, stayedAfter.length)
                .filter(i -> stayedAfter[i] != stayedBefore[i])
                .count();
    }

    private long[] countsOf(int epochDay) {
        return counts.computeIfAbsent(epochDay, day -> new long[3]);
    }
}
