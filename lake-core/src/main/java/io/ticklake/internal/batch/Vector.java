package io.ticklake.internal.batch;

import io.ticklake.ColumnType;
import io.ticklake.internal.WideDecimals;
import java.util.Arrays;

/**
 * A growable, reusable column of values. There are three kinds for all types, so that each hot loop is written once:
 *
 * <ul>
 *   <li>{@link IntVector}: booleans (0 or 1), int8 to int32, dates (epoch days) and floats (their bits);
 *   <li>{@link LongVector}: int64, timestamps (stored units), narrow decimals (unscaled) and doubles (their bits);
 *   <li>{@link BytesVector}: strings (UTF-8), binaries and wide decimals.
 * </ul>
 *
 * <p>The slot of a null holds zero. Not thread-safe.
 */
public abstract sealed class Vector permits IntVector, LongVector, BytesVector {
    private static final boolean[] NO_NULLS = {};

    private final ColumnType type;
    int size;

    /** Rows at and after {@code flaggedRows} are not null, so a column without nulls pays nothing for them. */
    private int flaggedRows;

    private boolean[] nulls = NO_NULLS;

    Vector(ColumnType type) {
        this.type = type;
    }

    public static Vector of(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN, INT8, INT16, INT32, DATE, FLOAT -> new IntVector(type);
            case INT64, DOUBLE, TIMESTAMP_US, TIMESTAMP_NS -> new LongVector(type);
            case DECIMAL -> WideDecimals.isWide(type) ? new BytesVector(type) : new LongVector(type);
            case STRING, BINARY -> new BytesVector(type);
        };
    }

    /** Whether a type is held in a {@link BytesVector}. */
    public static boolean holdsBytes(ColumnType type) {
        return type.equals(ColumnType.STRING) || type.equals(ColumnType.BINARY) || WideDecimals.isWide(type);
    }

    public final ColumnType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** False only if no row is null. */
    public final boolean mightHaveNulls() {
        return flaggedRows > 0;
    }

    public final boolean isNull(int row) {
        return row < flaggedRows && nulls[row];
    }

    public final void addNull() {
        setNull(extend(1));
    }

    public final void addNulls(int rows) {
        for (int i = 0; i < rows; i++) {
            addNull();
        }
    }

    /** Makes a row null, whatever it held. */
    public final void setNull(int row) {
        zero(row);
        if (row >= flaggedRows) {
            if (row >= nulls.length) {
                nulls = Arrays.copyOf(nulls, capacity());
            }
            Arrays.fill(nulls, flaggedRows, row, false);
            flaggedRows = row + 1;
        }
        nulls[row] = true;
    }

    /** Adds rows for the caller to fill in the backing array, and returns the first. The array may be a new one. */
    public final int extend(int rows) {
        int first = size;
        if (first + rows > capacity()) {
            reallocate(Math.max(first + rows, Math.max(16, first + (first >> 1))));
        }
        size = first + rows;
        return first;
    }

    /** Makes room for this many rows in all, and little more. */
    public final void reserve(int rows) {
        if (rows > capacity()) {
            reallocate(capacity() == 0 ? rows : rows + rows / 32);
        }
    }

    /** Drops the rows from {@code rows} on. */
    public final void truncate(int rows) {
        size = Math.min(size, rows);
        flaggedRows = Math.min(flaggedRows, rows);
    }

    /** Drops all rows and keeps the arrays. */
    public void clear() {
        truncate(0);
    }

    /** Appends a range of the rows of a vector of the same type. An empty range leaves the source unread. */
    public final void append(Vector source, int from, int count) {
        if (count == 0) {
            return;
        }
        int at = extend(count);
        copy(source, from, count, at);
        for (int row = from, end = Math.min(from + count, source.flaggedRows); row < end; row++) {
            if (source.nulls[row]) {
                setNull(at + row - from);
            }
        }
    }

    /** Appends the source's rows {@code rows[from..to)}, each moved by {@code shift}. With none, the source is not read. */
    public final void gather(Vector source, int[] rows, int from, int to, int shift) {
        if (from == to) {
            return;
        }
        int at = extend(to - from);
        copy(source, rows, from, to, shift, at);
        if (source.mightHaveNulls()) {
            for (int i = from; i < to; i++) {
                if (source.isNull(rows[i] + shift)) {
                    setNull(at + i - from);
                }
            }
        }
    }

    /** The memory that the rows take, not counting spare capacity. */
    public long usedBytes() {
        return (long) size * slotBytes() + flaggedRows;
    }

    long heldBytes() {
        return (long) capacity() * slotBytes() + nulls.length;
    }

    /** The bytes of one row in the backing array. */
    public abstract int slotBytes();

    abstract int capacity();

    abstract void reallocate(int capacity);

    abstract void zero(int row);

    abstract void copy(Vector source, int from, int count, int at);

    abstract void copy(Vector source, int[] rows, int from, int to, int shift, int at);
}
