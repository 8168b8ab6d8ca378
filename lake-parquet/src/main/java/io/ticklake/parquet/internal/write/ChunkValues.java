package io.ticklake.parquet.internal.write;

import io.ticklake.ColumnType;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.RleEncoding;
import java.util.Arrays;

/**
 * One column of a row group, gathered into file order and cut into pages. Whatever its type, it is held as longs without
 * its nulls: stored numbers, or ids into the source's pool. Reusable; not thread-safe.
 */
final class ChunkValues {
    private long[] values = {};
    private long[] presence = {};
    private int[] pageStarts = {};
    private int[] lastPageOfEntry = {};
    private BytesPool pool = new BytesPool();
    private ColumnType type = ColumnType.INT64;
    private int rows;
    private int pageRows = 1;

    void load(Vector source, int[] order, int from, int to, int rowsPerPage) {
        type = source.type();
        rows = to - from;
        pageRows = rowsPerPage;
        if (values.length < rows) {
            values = new long[rows];
        }
        if (source instanceof LongVector longs) {
            long[] slots = longs.values();
            for (int i = 0; i < rows; i++) {
                values[i] = slots[order[from + i]];
            }
        } else {
            int[] slots = source instanceof BytesVector text ? text.ids() : ((IntVector) source).values();
            for (int i = 0; i < rows; i++) {
                values[i] = slots[order[from + i]];
            }
        }
        if (source instanceof BytesVector text) {
            pool = text.pool();
            if (lastPageOfEntry.length < pool.size()) {
                lastPageOfEntry = new int[pool.size()];
            }
            Arrays.fill(lastPageOfEntry, 0, pool.size(), -1);
        }
        dropNulls(source, order, from);
    }

    long[] values() {
        return values;
    }

    BytesPool pool() {
        return pool;
    }

    int pages() {
        return (rows + pageRows - 1) / pageRows;
    }

    int firstRow(int page) {
        return page * pageRows;
    }

    int rows(int page) {
        return Math.min(pageRows, rows - firstRow(page));
    }

    /** Where a page's values start; for the page after the last, how many values there are. */
    int start(int page) {
        return pageStarts[page];
    }

    int count(int page) {
        return pageStarts[page + 1] - pageStarts[page];
    }

    /** Writes a page's definition levels: 1 for a value, 0 for a null. */
    void writeLevels(int page, ByteSink sink) {
        if (count(page) == rows(page)) {
            sink.writeVarint((long) rows(page) << 1);
            sink.write(1);
        } else {
            RleEncoding.encode(presence, firstRow(page), rows(page), 1, sink);
        }
    }

    /** A page's exact statistics. One that holds a NaN has no bounds: other readers would skip it wrongly. */
    ColumnStats stats(int page) {
        int nulls = rows(page) - count(page);
        if (count(page) == 0) {
            return ColumnStats.ofNulls(nulls);
        } else if (Vector.holdsBytes(type)) {
            return bytesStats(page, nulls);
        }
        boolean doubles = type.equals(ColumnType.DOUBLE);
        boolean floats = type.equals(ColumnType.FLOAT);
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = start(page), end = start(page + 1); i < end; i++) {
            long key = doubles
                    ? Key.rank(Double.longBitsToDouble(values[i]))
                    : floats ? Key.rank(Float.intBitsToFloat((int) values[i])) : values[i];
            min = Math.min(min, key);
            max = Math.max(max, key);
        }
        return type.isFloatingPoint() && max == Key.NAN_RANK
                ? new ColumnStats(null, null, nulls, false)
                : new ColumnStats(Key.of(min), Key.of(max), nulls, false);
    }

    /** How many of a floating-point column's values are NaN. */
    long countNaNs() {
        boolean doubles = type.equals(ColumnType.DOUBLE);
        return Arrays.stream(values, 0, start(pages()))
                .filter(bits ->
                        Double.isNaN(doubles ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits)))
                .count();
    }

    private ColumnStats bytesStats(int page, int nulls) {
        int min = (int) values[start(page)];
        int max = min;
        for (int i = start(page), end = start(page + 1); i < end; i++) {
            int id = (int) values[i];
            if (lastPageOfEntry[id] != page) {
                lastPageOfEntry[id] = page;
                min = pool.compare(id, min) < 0 ? id : min;
                max = pool.compare(id, max) > 0 ? id : max;
            }
        }
        return new ColumnStats(Key.of(pool.copyOf(min)), Key.of(pool.copyOf(max)), nulls, false);
    }

    private void dropNulls(Vector source, int[] order, int from) {
        if (pageStarts.length <= pages()) {
            pageStarts = new int[pages() + 1];
        }
        if (source.mightHaveNulls() && presence.length < rows) {
            presence = new long[rows];
        }
        int kept = 0;
        for (int page = 0; page < pages(); page++) {
            if (source.mightHaveNulls()) {
                for (int row = firstRow(page), end = row + rows(page); row < end; row++) {
                    int present = source.isNull(order[from + row]) ? 0 : 1;
                    presence[row] = present;
                    values[kept] = values[row];
                    kept += present;
                }
            } else {
                kept += rows(page);
            }
            pageStarts[page + 1] = kept;
        }
    }
}
