package io.ticklake.parquet.internal.read;

import io.ticklake.ColumnType;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.parquet.internal.format.StoredColumn;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column's values and bounds from the type in a file into the type in its table. The two differ in a file from before
 * the column was widened. They also differ in a file that delta-rs has converted to a table: Delta has no nanoseconds and no
 * unsigned integers, so it declares microseconds, and signed integers of the same width. Its updates may also store an integer
 * wider than it is declared.
 */
public record TypeCast(ColumnType from, ColumnType to) {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int NANOS_PER_MICRO = 1000;
    private static final int INT_DIGITS = 10;
    private static final int LONG_DIGITS = 20;

    /** Whether Delta's type widening allows a change. Each such change keeps every value. */
    public static boolean widens(ColumnType from, ColumnType to) {
        boolean fitsInt = from.isInteger() && !from.equals(ColumnType.INT64);
        return switch (to.kind()) {
            case INT16, INT32, INT64 -> from.isInteger() && from.kind().compareTo(to.kind()) < 0;
            case DOUBLE -> fitsInt || from.equals(ColumnType.FLOAT);
            case TIMESTAMP_US -> from.equals(ColumnType.DATE);
            case DECIMAL ->
                from.isInteger()
                        ? wholeDigits(to) >= (fitsInt ? INT_DIGITS : LONG_DIGITS)
                        : from.kind() == to.kind()
                                && to.scale() >= from.scale()
                                && wholeDigits(to) >= wholeDigits(from);
            default -> false;
        };
    }

    /** Null if there is no such cast, or if the column's pages can be decoded straight into the type. */
    static @Nullable TypeCast between(StoredColumn column, ColumnType to) {
        ColumnType from = column.column().type();
        if (from.equals(to) || column.physical() == Type.INT96) {
            return null;
        }
        boolean casts = to.isInteger()
                ? column.conversion() == StoredColumn.Conversion.UNSIGNED_64 || (from.isInteger() && !widens(from, to))
                : widens(from, to) || (from.equals(ColumnType.TIMESTAMP_NS) && to.equals(ColumnType.TIMESTAMP_US));
        return casts ? new TypeCast(from, to) : null;
    }

    /** Replaces the target's rows by the source's. */
    void apply(Vector source, Vector target) {
        target.clear();
        if (hasWideDecimal()) {
            applyToWide(source, target);
            return;
        }
        LongUnaryOperator cast = ofSlots();
        target.extend(source.size());
        for (int row = 0; row < source.size(); row++) {
            long slot = cast.applyAsLong(Values.stored(source, row));
            if (source.isNull(row)) {
                target.setNull(row);
            } else if (target instanceof LongVector longs) {
                longs.values()[row] = slot;
            } else {
                ((IntVector) target).values()[row] = (int) slot;
            }
        }
    }

    /** Every cast keeps the order of values, so it turns bounds into bounds. */
    ColumnStats apply(ColumnStats stored) {
        return new ColumnStats(bound(stored.min()), bound(stored.max()), stored.nullCount(), stored.allNull());
    }

    private @Nullable Key bound(@Nullable Key stored) {
        if (stored == null || from.isFloatingPoint()) {
            return stored;
        }
        try {
            if (to.isFloatingPoint()) {
                return Key.ofDouble((double) stored.asLong());
            } else if (!hasWideDecimal()) {
                return Key.of(ofSlots().applyAsLong(stored.asLong()));
            }
            BigInteger value = WideDecimals.isWide(from)
                    ? WideDecimals.decode(stored.asBytes(), 0)
                    : BigInteger.valueOf(stored.asLong());
            return to.isInteger() ? Key.of(fitting(value)) : Key.of(rescaled(value, scaleFactor()));
        } catch (ArithmeticException | UnsupportedFeatureException beyondTheType) {
            return null;
        }
    }

    private LongUnaryOperator ofSlots() {
        if (to.isInteger()) {
            return this::fitting;
        } else if (from.isFloatingPoint()) {
            return bits -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) bits));
        } else if (to.isFloatingPoint()) {
            return whole -> Double.doubleToRawLongBits((double) whole);
        } else if (from.isTimestamp()) {
            return nanos -> nanos / NANOS_PER_MICRO;
        }
        long factor = to.isTimestamp() ? MICROS_PER_DAY : scaleFactor().longValueExact();
        return value -> Math.multiplyExact(value, factor);
    }

    private void applyToWide(Vector source, Vector target) {
        BigInteger factor = scaleFactor();
        for (int row = 0; row < source.size(); row++) {
            if (source.isNull(row)) {
                target.addNull();
                continue;
            }
            BigInteger value = source instanceof BytesVector wide
                    ? WideDecimals.decode(wide.pool().bytes(), wide.pool().start(wide.ids()[row]))
                    : BigInteger.valueOf(Values.stored(source, row));
            if (target instanceof BytesVector wide) {
                wide.add(rescaled(value, factor));
            } else if (target instanceof LongVector longs) {
                longs.add(fitting(value));
            } else {
                ((IntVector) target).add((int) fitting(value));
            }
        }
    }

    private static byte[] rescaled(BigInteger unscaled, BigInteger factor) {
        BigInteger value = unscaled.multiply(factor);
        if (value.bitLength() >= WideDecimals.BYTES * Byte.SIZE) {
            throw new ArithmeticException("a decimal has more digits than its type allows");
        }
        return WideDecimals.encode(value);
    }

    private long fitting(BigInteger value) {
        if (value.bitLength() >= Long.SIZE) {
            throw beyondTheType(value);
        }
        return fitting(value.longValue());
    }

    private long fitting(long value) {
        long cut = switch (to.kind()) {
            case INT8 -> (byte) value;
            case INT16 -> (short) value;
            case INT32 -> (int) value;
            default -> value;
        };
        if (cut != value) {
            throw beyondTheType(value);
        }
        return value;
    }

    private UnsupportedFeatureException beyondTheType(Number value) {
        return new UnsupportedFeatureException("it holds " + value + ", and its table declares " + to
                + "; leave it unselected, or read the file by itself");
    }

    private boolean hasWideDecimal() {
        return WideDecimals.isWide(from) || WideDecimals.isWide(to);
    }

    private BigInteger scaleFactor() {
        return BigInteger.TEN.pow(to.scale() - from.scale());
    }

    private static int wholeDigits(ColumnType decimal) {
        return decimal.precision() - decimal.scale();
    }
}
