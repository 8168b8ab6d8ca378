package io.ticklake.engine.internal.sort;

import java.util.Arrays;

/**
 * Nearly sorts a few thousand times, without a branch that depends on them. Each time is scaled to 18 bits, its prefix, and
 * shares an int with its row number; two stable counting passes then order the prefixes. Not thread-safe.
 */
final class PrefixSorter {
    private static final int ROW_BITS = 14;
    private static final int DIGIT_BITS = (Integer.SIZE - ROW_BITS) / 2;
    private static final int DIGITS = 1 << DIGIT_BITS;

    static final int MAX_ROWS = 1 << ROW_BITS;

    private final int[] lowStarts = new int[DIGITS];
    private final int[] highStarts = new int[DIGITS];
    private int[] keys = {};
    private int[] spare = {};

    /** One key for each row, in order of prefix and then of row; valid until the next call. */
    int[] sort(long[] times, int rows) {
        if (keys.length < rows) {
            keys = new int[Math.min(MAX_ROWS, 2 * rows)];
            spare = new int[keys.length];
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            min = Math.min(min, times[row]);
            max = Math.max(max, times[row]);
        }
        // Stretches the range over 63 bits. One that is wider already gives every row the same prefix.
        long scale = max - min <= 0 ? 0 : Long.MAX_VALUE / (max - min);
        makeKeys(times, rows, min, scale);
        scatter(keys, spare, rows, ROW_BITS, lowStarts);
        scatter(spare, keys, rows, ROW_BITS + DIGIT_BITS, highStarts);
        return keys;
    }

    static int rowOf(int key) {
        return key & (MAX_ROWS - 1);
    }

    /** Whether two keys leave the order of their rows open. */
    static boolean tie(int key, int other) {
        return (key ^ other) >>> ROW_BITS == 0;
    }

    private void makeKeys(long[] times, int rows, long min, long scale) {
        int[] made = keys;
        int[] low = lowStarts;
        int[] high = highStarts;
        Arrays.fill(low, 0);
        Arrays.fill(high, 0);
        for (int row = 0; row < rows; row++) {
            int prefix = (int) (((times[row] - min) * scale) >>> (Long.SIZE - 1 - 2 * DIGIT_BITS));
            made[row] = prefix << ROW_BITS | row;
            low[prefix & (DIGITS - 1)]++;
            high[prefix >>> DIGIT_BITS]++;
        }
        countsToStarts(low);
        countsToStarts(high);
    }

    private static void countsToStarts(int[] counts) {
        for (int digit = 0, next = 0; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = next;
            next += count;
        }
    }

    private static void scatter(int[] from, int[] to, int rows, int shift, int[] starts) {
        for (int i = 0; i < rows; i++) {
            to[starts[(from[i] >>> shift) & (DIGITS - 1)]++] = from[i];
        }
    }
}
