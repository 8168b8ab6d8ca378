package io.ticklake.parquet.internal.read;

import io.ticklake.ColumnType;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.Arrays;

/** Turns single values of the forms that need it into those of a vector. Not thread-safe. */
final class ValueConverter {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private final byte[] wide = new byte[WideDecimals.BYTES];

    /** The nanoseconds of the day, then the Julian day. */
    void addInt96(byte[] bytes, int start, LongVector target) {
        long nanos = (long) LONGS.get(bytes, start);
        long day = (int) INTS.get(bytes, start + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
        if (target.type().equals(ColumnType.TIMESTAMP_US)) {
            // Spark's arithmetic wraps for the most distant times, and this undoes it.
            target.add(day * MICROS_PER_DAY + Math.floorDiv(nanos, 1000));
            return;
        }
        try {
            target.add(Math.addExact(Math.multiplyExact(day, MICROS_PER_DAY * 1000), nanos));
        } catch (ArithmeticException e) {
            throw new UnsupportedFeatureException(
                    "it holds a time on " + LocalDate.ofEpochDay(day)
                            + ", outside the years 1677 to 2262 that nanoseconds span; leave it unselected",
                    e);
        }
    }

    /** IEEE 754 half precision: a sign, five bits of exponent and ten of fraction. A float holds each exactly. */
    void addFloat16(byte[] bytes, int start, IntVector target) {
        int exponent = bytes[start + 1] >> 2 & 31;
        int fraction = (bytes[start + 1] & 3) << 8 | (bytes[start] & 0xff);
        float magnitude = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 31 -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (1024 + fraction), exponent - 25);
        };
        target.add(Float.floatToIntBits(bytes[start + 1] < 0 ? -magnitude : magnitude));
    }

    /** Big-endian two's complement, of any length. */
    void addDecimal(byte[] bytes, int start, int length, Vector target) {
        int end = start + length;
        int first = start;
        while (end - first > 1 && bytes[first] == bytes[first + 1] >> 7) {
            first++;
        }
        if (length == 0 || end - first > (target instanceof BytesVector ? WideDecimals.BYTES : Long.BYTES)) {
            throw new CorruptDataException(
                    "it holds a number of " + (end - first) + " bytes, which is no " + target.type());
        } else if (target instanceof BytesVector decimals) {
            WideDecimals.fromTwosComplement(bytes, first, end - first, wide);
            decimals.addId(decimals.pool().add(wide, 0, WideDecimals.BYTES));
        } else {
            long unscaled = bytes[first];
            for (int i = first + 1; i < end; i++) {
                unscaled = unscaled << Byte.SIZE | (bytes[i] & 0xff);
            }
            ((LongVector) target).add(unscaled);
        }
    }

    /** Adds an unsigned long to a pool as a wide decimal, and returns its id. */
    int poolUnsigned(long value, BytesPool pool) {
        Arrays.fill(wide, (byte) 0);
        wide[0] = Byte.MIN_VALUE;
        LONGS.set(wide, Long.BYTES, Long.reverseBytes(value));
        return pool.add(wide, 0, WideDecimals.BYTES);
    }
}
