package io.ticklake.parquet.internal.read;

import java.util.Arrays;

/** Rows of one row group, as ascending half-open ranges that do not touch. */
final class RowRanges {
    private int[] bounds = new int[4];
    private int size;

    static RowRanges upTo(int rows) {
        RowRanges all = new RowRanges();
        all.add(0, rows);
        return all;
    }

    /** Adds a range that starts no earlier than the last one did. */
    void add(int from, int to) {
        if (from >= to) {
            return;
        }
        if (size > 0 && from <= bounds[size - 1]) {
            bounds[size - 1] = Math.max(bounds[size - 1], to);
            return;
        }
        if (size == bounds.length) {
            bounds = Arrays.copyOf(bounds, size * 2);
        }
        bounds[size++] = from;
        bounds[size++] = to;
    }

    int count() {
        return size / 2;
    }

    int from(int range) {
        return bounds[2 * range];
    }

    int to(int range) {
        return bounds[2 * range + 1];
    }

    /** The end of the range that holds a row. */
    int endOf(int row) {
        int found = Arrays.binarySearch(bounds, 0, size, row);
        return bounds[found >= 0 ? found + 1 : -found - 1];
    }

    int rows() {
        int rows = 0;
        for (int i = 0; i < count(); i++) {
            rows += to(i) - from(i);
        }
        return rows;
    }

    /** How many of its rows are not deleted. */
    int survivors(DeletedRows deleted) {
        int rows = rows();
        for (int i = 0; i < count() && !deleted.isEmpty(); i++) {
            rows -= deleted.countIn(from(i), to(i));
        }
        return rows;
    }

    /** Those of its ranges that have a row which is not deleted. */
    RowRanges withSurvivors(DeletedRows deleted) {
        if (deleted.isEmpty()) {
            return this;
        }
        RowRanges kept = new RowRanges();
        for (int i = 0; i < count(); i++) {
            if (deleted.countIn(from(i), to(i)) < to(i) - from(i)) {
                kept.add(from(i), to(i));
            }
        }
        return kept;
    }

    RowRanges intersect(RowRanges other) {
        RowRanges both = new RowRanges();
        int mine = 0;
        int theirs = 0;
        while (mine < count() && theirs < other.count()) {
            both.add(Math.max(from(mine), other.from(theirs)), Math.min(to(mine), other.to(theirs)));
            if (to(mine) < other.to(theirs)) {
                mine++;
            } else {
                theirs++;
            }
        }
        return both;
    }

    RowRanges union(RowRanges other) {
        RowRanges either = new RowRanges();
        int mine = 0;
        int theirs = 0;
        while (mine < count() || theirs < other.count()) {
            if (theirs == other.count() || (mine < count() && from(mine) < other.from(theirs))) {
                either.add(from(mine), to(mine));
                mine++;
            } else {
                either.add(other.from(theirs), other.to(theirs));
                theirs++;
            }
        }
        return either;
    }
}
