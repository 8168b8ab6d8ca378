package io.ticklake.internal.batch;

import io.ticklake.ColumnType;
import java.util.Arrays;

/** A column of 64-bit slots; {@link Vector} says what they mean for each type. */
public final class LongVector extends Vector {
    private long[] values = {};

    LongVector(ColumnType type) {
        super(type);
    }

    /** The backing array; valid up to {@link #size()} and until the vector grows. */
    public long[] values() {
        return values;
    }

    public void add(long value) {
        int row = extend(1);
        values[row] = value;
    }

    @Override
    public int slotBytes() {
        return Long.BYTES;
    }

    @Override
    int capacity() {
        return values.length;
    }

    @Override
    void reallocate(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    void zero(int row) {
        values[row] = 0;
    }

    @Override
    long sumOfEvery(int step, int from, int to) {
        long sum = values[to - 1];
        for (int row = from; row < to; row += step) {
            sum += values[row];
        }
        return sum;
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
        System.arraycopy(((LongVector) source).values, from, values, at, count);
    }

    @Override
    void copy(Vector source, int[] rows, int from, int to, int shift, int at) {
        long[] sourceValues = ((LongVector) source).values;
        long[] target = values;
        for (int i = 0; i < to - from; i++) {
            target[at + i] = sourceValues[rows[from + i] + shift];
        }
    }
}
