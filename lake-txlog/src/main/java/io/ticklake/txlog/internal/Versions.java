package io.ticklake.txlog.internal;

import java.util.function.LongPredicate;

/** Searches a run of versions, where each test costs a request. */
final class Versions {
    private Versions() {}

    /** Bisects for the first version at which a test turns true, as it is at {@code last}. */
    static long firstWhere(long first, long last, LongPredicate test) {
        long low = first;
        long high = last;
        while (low < high) {
            long middle = low + (high - low) / 2;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return high;
    }

    /** The same by doubling strides, so that the cost grows with the distance from {@code first} and not to {@code last}. */
    static long firstWhereNear(long first, long last, LongPredicate test) {
        long low = first;
        long probe = first;
        for (long stride = 1; probe < last && !test.test(probe); stride *= 2) {
            low = probe + 1;
            probe += Math.min(stride, last - probe);
        }
        return firstWhere(low, probe, test);
    }
}
