package io.ticklake.engine.internal.bars;

/** A stretch of a batch of ticks, with its prices and sizes as doubles. */
final class TickBlock {
    static final int MAX_ROWS = 1024;

    // By row of the batch.
    long[] times = {};
    int[] entries = {};

    /** The row of the batch at which {@link #prices} and {@link #sizes} start. */
    int first;

    final double[] prices = new double[MAX_ROWS];
    final double[] sizes = new double[MAX_ROWS];
}
