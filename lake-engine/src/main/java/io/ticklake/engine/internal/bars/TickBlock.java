package io.ticklake.engine.internal.bars;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.internal.batch.LongVector;

/** A stretch of a batch of ticks, with its prices and sizes as doubles. A null is 0. */
final class TickBlock {
    static final int MAX_ROWS = 1024;

    // By row of the batch.
    long[] times = {};
    int[] entries = {};

    private final double[] sizes = new double[MAX_ROWS];
    private final long[] convertedPrices = new long[MAX_ROWS];
    private long[] priceBits = convertedPrices;

    // The rows of the batch at which those arrays start.
    private int firstSize;
    private int firstPrice;

    /** Moves on to rows {@code [from, to)}. Prices that are doubles already are read where they lie. */
    void load(ColumnView price, ColumnView size, int from, int to) {
        size.toDoubles(from, to, sizes);
        firstSize = from;
        if (price.vector().type().equals(ColumnType.DOUBLE)) {
            priceBits = ((LongVector) price.vector()).values();
            firstPrice = 0;
            return;
        }
        priceBits = convertedPrices;
        firstPrice = from;
        for (int row = from; row < to; row++) {
            convertedPrices[row - from] = price.isNull(row) ? 0 : Double.doubleToRawLongBits(price.asDouble(row));
        }
    }

    double price(int row) {
        return Double.longBitsToDouble(priceBits[row - firstPrice]);
    }

    double size(int row) {
        return sizes[row - firstSize];
    }
}
