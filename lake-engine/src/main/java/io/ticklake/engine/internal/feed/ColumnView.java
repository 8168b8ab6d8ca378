package io.ticklake.engine.internal.feed;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Reads single values of one column as primitives. It is re-pointed at each batch's arrays. Not thread-safe. */
public final class ColumnView {
    /** Up to here a long is a double exactly, and so one division gives the nearest double to a decimal. */
    private static final long EXACT = 1L << 53;

    // Added to the bits of a number without a sign, these carry into the sign exactly for infinity and NaN.
    private static final long DOUBLE_EXPONENT_CARRY = 1L << 52;
    private static final int FLOAT_EXPONENT_CARRY = 1 << 23;

    private static final long NAN = Double.doubleToRawLongBits(Double.NaN);
    private static final String[] NO_STRINGS = {};

    private final int column;
    private final ColumnType type;
    private final boolean isDouble;
    private final boolean isNarrow;
    private final double divisor;
    private final long nanosPerUnit;
    private Vector vector;
    private boolean mightBeNull = true;
    private long[] longs = {};
    private int[] ints = {};
    private @Nullable String[] decoded = NO_STRINGS;

    // Two views of the same bytes.
    private @Nullable LongBuffer stagedLongs;
    private @Nullable DoubleBuffer stagedDoubles;

    /** A view of the column at this place in a schema; at -1, of a column that is null in every row. */
    public ColumnView(Schema schema, int column) {
        this.column = column;
        this.type = column < 0 ? ColumnType.INT64 : schema.column(column).type();
        this.vector = Vector.of(type);
        this.isDouble = type.equals(ColumnType.DOUBLE);
        this.isNarrow = vector instanceof IntVector;
        this.divisor = Math.pow(10, type.scale());
        this.nanosPerUnit = type.isTimestamp() ? Times.nanosPerUnit(type) : 1;
    }

    /** A view of the column of this name; without a name, of one that is null in every row. */
    public static ColumnView of(Schema schema, @Nullable String name) {
        return new ColumnView(schema, name == null ? -1 : schema.indexOf(name));
    }

    /** Moves on to a batch, and returns the column's vector in it. */
    public Vector show(Batch batch) {
        if (column >= 0) {
            vector = batch.vector(column);
            mightBeNull = vector.mightHaveNulls();
            decoded = NO_STRINGS;
            if (vector instanceof LongVector wide) {
                longs = wide.values();
            } else {
                ints = vector instanceof BytesVector text ? text.ids() : ((IntVector) vector).values();
            }
        }
        return vector;
    }

    /** The column in the batch that was shown last. */
    public Vector vector() {
        return vector;
    }

    public boolean isNull(int row) {
        return mightBeNull && (column < 0 || vector.isNull(row));
    }

    /** Whether the batches have the column at all. */
    public boolean isPresent() {
        return column >= 0;
    }

    public boolean mightHaveNulls() {
        return mightBeNull;
    }

    /** Fills an array from its start with rows {@code [from, to)} as doubles, and with 0 for nulls. */
    public void toDoubles(int from, int to, double[] target) {
        if (isDouble) {
            copyBits(from, to, target);
        } else if (isNarrow && !type.isFloatingPoint()) {
            int[] whole = ints;
            for (int i = 0; i < to - from; i++) {
                target[i] = whole[from + i];
            }
        } else {
            for (int i = 0; i < to - from; i++) {
                target[i] = isNull(from + i) ? 0 : asDouble(from + i);
            }
        }
    }

    /** The same with NaN for nulls. It sets the bits of NaN by a mask, as a branch on nulls would often be mispredicted. */
    public void toDoublesOrNaN(int from, int to, double[] target) {
        toDoubles(from, to, target);
        if (mightBeNull) {
            byte[] flags = vector.nullFlags();
            for (int i = 0; i < to - from; i++) {
                target[i] = Double.longBitsToDouble(Double.doubleToRawLongBits(target[i]) | (NAN & -flags[from + i]));
            }
        }
    }

    /** Fills an array from its start with rows {@code [from, to)} as {@link #asLong} gives them, and with 0 for nulls. */
    public void toLongs(int from, int to, long[] target) {
        if (isNarrow) {
            int[] whole = ints;
            for (int i = 0; i < to - from; i++) {
                target[i] = whole[from + i];
            }
        } else if (nanosPerUnit == 1) {
            System.arraycopy(longs, from, target, 0, to - from);
        } else {
            for (int i = 0; i < to - from; i++) {
                target[i] = asLong(from + i);
            }
        }
    }

    /** Whether no number of rows {@code [from, to)} is infinite, NaN or has a sign. It has no branch, since few are. For wide decimals it is false. */
    public boolean areFiniteAndUnsigned(int from, int to) {
        if (column < 0 || vector instanceof BytesVector) {
            return column < 0;
        } else if (isNarrow) {
            int carry = type.isFloatingPoint() ? FLOAT_EXPONENT_CARRY : 0;
            int signs = 0;
            for (int row = from; row < to; row++) {
                signs |= ints[row] | (ints[row] + carry);
            }
            return signs >= 0;
        }
        long carry = isDouble ? DOUBLE_EXPONENT_CARRY : 0;
        long signs = 0;
        for (int row = from; row < to; row++) {
            signs |= longs[row] | (longs[row] + carry);
        }
        return signs >= 0;
    }

    public double numberOrNaN(int row) {
        return isNull(row) ? Double.NaN : asDouble(row);
    }

    /** The nearest double to a number that is not null. */
    public double asDouble(int row) {
        if (isDouble) {
            return Double.longBitsToDouble(longs[row]);
        } else if (isNarrow) {
            return type.isFloatingPoint() ? (double) Float.intBitsToFloat(ints[row]) : (double) ints[row];
        } else if (vector instanceof LongVector && (type.scale() == 0 || Math.abs(longs[row]) <= EXACT)) {
            return (double) longs[row] / divisor;
        }
        return ((Number) requireNonNull(Values.get(vector, row))).doubleValue();
    }

    public long asLong(int row) {
        return isNarrow ? ints[row] : Math.multiplyExact(longs[row], nanosPerUnit);
    }

    /** Decodes each distinct string of a batch once. */
    public String asString(int row) {
        BytesPool pool = ((BytesVector) vector).pool();
        if (decoded.length == 0) {
            decoded = new String[pool.size()];
        }
        String text = decoded[ints[row]];
        if (text == null) {
            text = pool.stringOf(ints[row]);
            decoded[ints[row]] = text;
        }
        return text;
    }

    public @Nullable Object asObject(int row) {
        return Values.get(vector, row);
    }

    /** Two bulk copies through a buffer are faster than a loop, which the JIT leaves scalar. */
    private void copyBits(int from, int to, double[] target) {
        if (stagedLongs == null || stagedDoubles == null || stagedLongs.capacity() < to - from) {
            ByteBuffer bytes = ByteBuffer.allocate((to - from) * Long.BYTES).order(ByteOrder.nativeOrder());
            stagedLongs = bytes.asLongBuffer();
            stagedDoubles = bytes.asDoubleBuffer();
        }
        stagedLongs.put(0, longs, from, to - from);
        stagedDoubles.get(0, target, 0, to - from);
    }
}
