package io.ticklake.internal.batch;

import io.ticklake.ColumnType;
import java.util.Arrays;

/** A column of 32-bit slots; {@link Vector} says what they mean for each type. */
public final class IntVector extends Vector {
    private int[] values = {};

    IntVector(ColumnType type) {
        super(type);
    }

    /** The backing array; valid up to {@link #size()} and until the vector grows. */
    public int[] values() {
        return values;
    }

    public void add(int value) {
        int row = extend(1);
        values[row] = value;
    }

    @Override
    public int slotBytes() {
        return Integer.BYTES;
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
        return sumOfEvery(values, step, from, to);
    }

    static long sumOfEvery(int[] slots, int step, int from, int to) {
        long sum = slots[to - 1];
        for (int row = from; row < to; row += step) {
            sum += slots[row];
        }
        return sum;
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
        System.arraycopy(((IntVector) source).values, from, values, at, count);
    }

    @Override
    void copy(Vector source, int[] rows, int from, int to, int shift, int at) {
        gather(((IntVector) source).values, rows, from, to, shift, values, at);
    }

    static void gather(int[] source, int[] rows, int from, int to, int shift, int[] target, int at) {
        for (int i = 0; i < to - from; i++) {
            target[at + i] = source[rows[from + i] + shift];
        }
    }
}
