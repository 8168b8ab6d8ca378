package io.ticklake.engine.internal.sort;

import java.util.Arrays;

/**
 * Nearly sorts a few thousand rows by time, without a branch that depends on the times. Each time is scaled to a prefix with
 * about eight more bits than the number of rows has, so few rows share one. Two stable counting passes then order the
 * prefixes. Not thread-safe.
 */
final class PrefixSorter {
    /** With more, the keys would not fit the second-level cache. */
    static final int MAX_ROWS = 1 << 14;

    private static final int MAX_DIGIT_BITS = 11;

    private final int[] lowStarts = new int[1 << MAX_DIGIT_BITS];
    private final int[] highStarts = new int[1 << MAX_DIGIT_BITS];

    // A key is a prefix in the upper half of a long, and a row number in the lower.
    private long[] keys = {};
    private long[] spare = {};

    private int digitBits;
    private long min;
    private long scale;

    /** Orders {@code rows[from..to)} by the prefixes of their times. Those with the same prefix keep their order. */
    void sort(long[] times, int[] rows, int from, int to) {
        int count = to - from;
        if (keys.length < count) {
            keys = new long[Math.min(MAX_ROWS, 2 * count)];
            spare = new long[keys.length];
        }
        digitBits = Math.min(MAX_DIGIT_BITS, LongSorter.bitsOf(count) / 2 + 4);
        loadTimes(times, rows, from, count);
        makeKeys(rows, from, count);
        countsToStarts(lowStarts, 0);
        countsToStarts(highStarts, from);
        scatterByLowDigit(count);
        scatterByHighDigit(count, rows);
    }

    /** The prefix that the last sort gave to one of its times. */
    int prefixOf(long time) {
        return (int) (((time - min) * scale) >>> (Long.SIZE - 1 - 2 * digitBits));
    }

    private void loadTimes(long[] times, int[] rows, int from, int count) {
        long earliest = Long.MAX_VALUE;
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long time = times[rows[from + i]];
            keys[i] = time;
            earliest = Math.min(earliest, time);
            latest = Math.max(latest, time);
        }
        min = earliest;
        // Stretches the range over 63 bits. One that is wider already gives every row the same prefix.
        scale = latest - earliest <= 0 ? 0 : Long.MAX_VALUE / (latest - earliest);
    }

    private void makeKeys(int[] rows, int from, int count) {
        int digits = 1 << digitBits;
        Arrays.fill(lowStarts, 0, digits, 0);
        Arrays.fill(highStarts, 0, digits, 0);
        for (int i = 0; i < count; i++) {
            int prefix = prefixOf(keys[i]);
            keys[i] = (long) prefix << Integer.SIZE | rows[from + i];
            lowStarts[prefix & (digits - 1)]++;
            highStarts[prefix >>> digitBits]++;
        }
    }

    private void countsToStarts(int[] counts, int first) {
        for (int digit = 0, next = first; digit < 1 << digitBits; digit++) {
            int count = counts[digit];
            counts[digit] = next;
            next += count;
        }
    }

    private void scatterByLowDigit(int count) {
        int mask = (1 << digitBits) - 1;
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            spare[lowStarts[(int) (key >>> Integer.SIZE) & mask]++] = key;
        }
    }

    private void scatterByHighDigit(int count, int[] rows) {
        int shift = Integer.SIZE + digitBits;
        for (int i = 0; i < count; i++) {
            long key = spare[i];
            rows[highStarts[(int) (key >>> shift)]++] = (int) key;
        }
    }
}
