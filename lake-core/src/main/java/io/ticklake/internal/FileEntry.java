package io.ticklake.internal;

import io.ticklake.Layout;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a data file without opening it.
 *
 * @param path the object's key below the table's folder, as stored: not percent-encoded
 * @param partitionValues the partition columns' values as the Delta log spells them; a null value is left out
 * @param rows the number of rows, without those that its vector deletes, or {@link #UNKNOWN}
 * @param stats bounds by column name, for the columns that have any; they may be wider than the values, never narrower
 * @param arrival null in a file that another engine wrote
 * @param layout the order of its rows; null if it is unsorted
 * @param tailBytes the length of page indexes and footer together, or {@link #UNKNOWN}
 * @param names how it names the table's columns
 * @param vector the rows that it still holds and the table no longer does, if there are any
 */
public record FileEntry(
        String path,
        long bytes,
        long modifiedMillis,
        Map<String, String> partitionValues,
        long rows,
        Map<String, ColumnStats> stats,
        @Nullable Arrival arrival,
        @Nullable Layout layout,
        int tailBytes,
        PhysicalNames names,
        @Nullable DeletionVector vector) {
    public static final int UNKNOWN = -1;

    /** Files without a key come first, by modification time and path. Those of one key hold no tied rows, and compare equal. */
    public static final Comparator<FileEntry> ARRIVAL_ORDER = Comparator.<FileEntry, Arrival>comparing(
                    FileEntry::arrival, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparingLong(file -> file.arrival == null ? file.modifiedMillis : 0)
            .thenComparing(file -> file.arrival == null ? file.path : "");

    public FileEntry {
        partitionValues = Map.copyOf(partitionValues);
        stats = Map.copyOf(stats);
    }

    /** A file that has its columns under their own names, and no deleted row. */
    public FileEntry(
            String path,
            long bytes,
            long modifiedMillis,
            Map<String, String> partitionValues,
            long rows,
            Map<String, ColumnStats> stats,
            @Nullable Arrival arrival,
            @Nullable Layout layout,
            int tailBytes) {
        this(
                path,
                bytes,
                modifiedMillis,
                partitionValues,
                rows,
                stats,
                arrival,
                layout,
                tailBytes,
                PhysicalNames.NONE,
                null);
    }

    /** Its path and, if it has one, its vector. Two versions of a table have the same rows of a file only if they agree on both. */
    public String id() {
        return vector == null ? path : path + '\0' + vector.id();
    }

    /** How many of the rows that it holds are deleted. */
    public long deletedRows() {
        return vector == null ? 0 : vector.rows();
    }

    public ColumnStats statsOf(String column) {
        return stats.getOrDefault(column, ColumnStats.UNKNOWN);
    }

    /** Whether it holds new rows, whose version the commit has yet to stamp. */
    public boolean isPending() {
        return arrival != null && arrival.version() == Arrival.UNCOMMITTED;
    }

    public FileEntry arrival(Arrival value) {
        return new FileEntry(
                path, bytes, modifiedMillis, partitionValues, rows, stats, value, layout, tailBytes, names, vector);
    }

    /** This file, with what has been learned about one more column. */
    public FileEntry withStats(String column, ColumnStats learned) {
        Map<String, ColumnStats> all = new HashMap<>(stats);
        all.put(column, learned);
        return new FileEntry(
                path, bytes, modifiedMillis, partitionValues, rows, all, arrival, layout, tailBytes, names, vector);
    }

    public FileEntry rows(long value) {
        return new FileEntry(
                path, bytes, modifiedMillis, partitionValues, value, stats, arrival, layout, tailBytes, names, vector);
    }

    /** This file in the place of another engine's that was modified at this time. */
    public FileEntry withoutKey(long millis) {
        return new FileEntry(path, bytes, millis, partitionValues, rows, stats, null, layout, tailBytes, names, vector);
    }

    /** This file, with no claim about its order or about which columns it holds. */
    public FileEntry withoutLayout() {
        return new FileEntry(
                path, bytes, modifiedMillis, partitionValues, rows, stats, arrival, null, tailBytes, names, vector);
    }
}
