package io.ticklake.internal;

import org.jspecify.annotations.Nullable;

/**
 * What statistics say about one column of a file, row group or page. A missing bound rules nothing out.
 *
 * @param min at or below every value that is not null
 * @param max at or above every value that is not null
 * @param nullCount the number of nulls, or {@link #UNKNOWN_COUNT}
 * @param allNull whether every row is known to be null
 */
public record ColumnStats(@Nullable Key min, @Nullable Key max, long nullCount, boolean allNull) {
    public static final long UNKNOWN_COUNT = -1;
    public static final ColumnStats UNKNOWN = new ColumnStats(null, null, UNKNOWN_COUNT, false);

    /** The statistics of rows that are all null. */
    public static ColumnStats ofNulls(long rows) {
        return new ColumnStats(null, null, rows, true);
    }

    public boolean mightHaveNulls() {
        return allNull || nullCount != 0;
    }

    /** The statistics of these rows and the other's together. */
    public ColumnStats merge(ColumnStats other) {
        long nulls = nullCount == UNKNOWN_COUNT || other.nullCount == UNKNOWN_COUNT
                ? UNKNOWN_COUNT
                : nullCount + other.nullCount;
        if (allNull || other.allNull) {
            ColumnStats bounded = allNull ? other : this;
            return new ColumnStats(bounded.min, bounded.max, nulls, bounded.allNull);
        }
        Key low = min == null || other.min == null ? null : min.compareTo(other.min) <= 0 ? min : other.min;
        Key high = max == null || other.max == null ? null : max.compareTo(other.max) >= 0 ? max : other.max;
        return new ColumnStats(low, high, nulls, false);
    }
}
