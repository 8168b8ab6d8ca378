package io.ticklake.market.internal.book;

import io.ticklake.ColumnType;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Values;
import java.math.BigDecimal;

/**
 * How a book holds prices and sizes: as longs, so that they compare and add exactly.
 *
 * @param priceType double, int64 or a decimal of up to 18 digits; so is the size's
 * @param orders whether the feed is of orders. Their sizes are added up, so a double is held as a whole number and not as its bits.
 */
public record Units(ColumnType priceType, ColumnType sizeType, boolean orders) {
    private static final long MAX_EXACT_DOUBLE = 1L << 53;
    private static final long MAX_18_DIGITS = 999_999_999_999_999_999L;

    /** A number with the order of a stored price. Both zeros of a double get the same. */
    public long rankOf(long storedPrice) {
        return priceType.isFloatingPoint() ? Key.rank(Double.longBitsToDouble(storedPrice)) : storedPrice;
    }

    /** The most that the orders of a level may add up to. */
    public long maxSize() {
        return sizeType.isFloatingPoint() ? MAX_EXACT_DOUBLE : MAX_18_DIGITS;
    }

    /** A held size as a column of its type stores it. */
    public long storedSize(long size) {
        return orders && sizeType.isFloatingPoint() ? Double.doubleToRawLongBits((double) size) : size;
    }

    double sizeAsDouble(long size) {
        return asDouble(storedSize(size), sizeType);
    }

    double priceAsDouble(long storedPrice) {
        return asDouble(storedPrice, priceType);
    }

    private static double asDouble(long stored, ColumnType type) {
        if (type.isFloatingPoint()) {
            return Double.longBitsToDouble(stored);
        }
        return Math.abs(stored) <= MAX_EXACT_DOUBLE
                ? (double) stored / (double) Values.powerOfTen(type.scale())
                : BigDecimal.valueOf(stored, type.scale()).doubleValue();
    }
}
