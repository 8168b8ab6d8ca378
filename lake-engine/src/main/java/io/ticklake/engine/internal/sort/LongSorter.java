package io.ticklake.engine.internal.sort;

import java.util.Arrays;

/**
 * Sorts non-negative longs by a radix sort from the top digit. Each level takes its digit from the range that its values
 * really span, so bursts and gaps in time cost one more level and no more. Not thread-safe.
 */
final class LongSorter {
    private static final int INSERTION_LIMIT = 24;

    /** More buckets than this, and their write positions fall out of the first-level cache. */
    private static final int MAX_DIGIT_BITS = 10;

    /** One array for each depth of recursion; each level uses up at least five of the 63 bits. */
    private final int[][] bucketEnds = new int[14][];

    /** Sorts {@code values[from..to)}, using the same range of {@code scratch}. */
    void sort(long[] values, long[] scratch, int from, int to) {
        if (to - from <= INSERTION_LIMIT) {
            insert(values, values, from, to);
        } else {
            distribute(values, scratch, from, to, 0);
        }
    }

    private void distribute(long[] values, long[] scratch, int from, int to, int depth) {
        long min = Long.MAX_VALUE;
        long max = 0;
        for (int i = from; i < to; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        if (min == max) {
            return;
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, bitsOf(to - from));
        int shift = Math.max(0, bitsOf(max - min) - digitBits);
        int buckets = (int) ((max - min) >>> shift) + 1;
        if (bucketEnds[depth] == null) {
            bucketEnds[depth] = new int[1 << MAX_DIGIT_BITS];
        }
        int[] ends = bucketEnds[depth];
        int largest = placeBuckets(values, from, to, min, shift, ends, buckets);
        for (int i = from; i < to; i++) {
            scratch[ends[(int) ((values[i] - min) >>> shift)]++] = values[i];
        }
        if (largest > INSERTION_LIMIT) {
            for (int bucket = 0, start = from; bucket < buckets; start = ends[bucket++]) {
                if (ends[bucket] - start > INSERTION_LIMIT) {
                    distribute(scratch, values, start, ends[bucket], depth + 1);
                }
            }
        }
        // Only small buckets are still unsorted, so one pass both finishes them and copies everything back.
        insert(scratch, values, from, to);
    }

    /** Sets where each bucket starts, and returns the size of the largest. */
    static int placeBuckets(long[] values, int from, int to, long min, int shift, int[] starts, int buckets) {
        Arrays.fill(starts, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            starts[(int) ((values[i] - min) >>> shift)]++;
        }
        int largest = 0;
        for (int bucket = 0, next = from; bucket < buckets; bucket++) {
            int size = starts[bucket];
            starts[bucket] = next;
            next += size;
            largest = Math.max(largest, size);
        }
        return largest;
    }

    private static void insert(long[] source, long[] target, int from, int to) {
        for (int i = from; i < to; i++) {
            long value = source[i];
            int at = i;
            for (; at > from && target[at - 1] > value; at--) {
                target[at] = target[at - 1];
            }
            target[at] = value;
        }
    }

    static int bitsOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
