package io.ticklake.engine.internal.bars;

/** A stretch of a batch of ticks, with its prices and sizes as doubles. */
final class TickBlock {
    static final int MAX_ROWS = 1024;

    /** Added to the bits of a double without its sign, this carries into the sign exactly for infinity and NaN. */
    private static final long EXPONENT_CARRY = 1L << 52;

    // By row of the batch.
    long[] times = {};
    int[] entries = {};

    /** The row of the batch at which {@link #prices} and {@link #sizes} start. */
    int first;

    final double[] prices = new double[MAX_ROWS];
    final double[] sizes = new double[MAX_ROWS];

    /** Whether all of the first prices and sizes are finite and have no sign. It has no branch, since nearly all are. */
    boolean isOrdinary(int count) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            long size = Double.doubleToRawLongBits(sizes[i]);
            long price = Double.doubleToRawLongBits(prices[i]);
            signs |= price | (price + EXPONENT_CARRY) | size | (size + EXPONENT_CARRY);
        }
        return signs >= 0;
    }
}
