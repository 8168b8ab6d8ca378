package io.ticklake.engine.internal.keys;

import io.ticklake.TableSpec;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The times and symbols that some files may hold, by their statistics. Files whose extents do not overlap share no key.
 *
 * @param lowest null if the symbols have no lower bound
 * @param highest null if they have no upper one
 */
public record Extent(
        long first,
        long last,
        @Nullable Key lowest,
        @Nullable Key highest) {
    /** Of at least one file. */
    public static Extent of(TableSpec table, List<FileEntry> files) {
        ColumnStats times = merged(files, table.timeColumn());
        ColumnStats symbols = merged(files, table.symbolColumn());
        return new Extent(
                times.min() == null ? Long.MIN_VALUE : times.min().asLong(),
                times.max() == null ? Long.MAX_VALUE : times.max().asLong(),
                symbols.min(),
                symbols.max());
    }

    public boolean overlaps(Extent other) {
        return first <= other.last
                && other.first <= last
                && inOrder(lowest, other.highest)
                && inOrder(other.lowest, highest);
    }

    /** True for the rows within it. */
    public Predicate rows(TableSpec table) {
        KeySet fromLowest = lowest == null ? KeySet.FULL : KeySet.from(lowest);
        KeySet upToHighest =
                highest == null ? KeySet.FULL : KeySet.from(highest.successor()).complement();
        return new Predicate.Leaf(
                        table.schema().column(table.timeColumn()), KeySet.closed(Key.of(first), Key.of(last)), false)
                .and(new Predicate.Leaf(
                        table.schema().column(table.symbolColumn()), fromLowest.intersect(upToHighest), false));
    }

    private static ColumnStats merged(List<FileEntry> files, String column) {
        return files.stream()
                .map(file -> file.statsOf(column))
                .reduce(ColumnStats::merge)
                .orElseThrow();
    }

    private static boolean inOrder(@Nullable Key low, @Nullable Key high) {
        return low == null || high == null || low.compareTo(high) <= 0;
    }
}
