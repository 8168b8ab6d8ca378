package io.ticklake.internal.expr;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Signed numbers of 128 bits as a high and a low long, so that wide decimals take no objects. */
final class Int128 {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long LOW_32_BITS = 0xffffffffL;

    /** Each power of ten that a decimal can have: exactly, and as the nearest double and what that leaves over. */
    private static final long[] POWER_HIGHS = new long[Types.MAX_PRECISION + 1];

    private static final long[] POWER_LOWS = new long[POWER_HIGHS.length];
    private static final double[] POWERS = new double[POWER_HIGHS.length];
    private static final double[] POWER_RESTS = new double[POWER_HIGHS.length];

    static {
        for (int exponent = 0; exponent < POWERS.length; exponent++) {
            BigInteger power = BigInteger.TEN.pow(exponent);
            POWER_HIGHS[exponent] = power.shiftRight(Long.SIZE).longValue();
            POWER_LOWS[exponent] = power.longValue();
            POWERS[exponent] = power.doubleValue();
            POWER_RESTS[exponent] = power.subtract(new BigDecimal(POWERS[exponent]).toBigInteger())
                    .doubleValue();
        }
    }

    private Int128() {}

    static double powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    static long negatedHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }

    static boolean hasAtMost(int digits, long high, long low) {
        long limitHigh = POWER_HIGHS[digits];
        long limitLow = POWER_LOWS[digits];
        return compare(high, low, limitHigh, limitLow) < 0
                && compare(high, low, negatedHigh(limitHigh, limitLow), -limitLow) > 0;
    }

    /** Sets a row to a product, or marks it as failed. */
    static void multiply(long leftHigh, long left, long rightHigh, long right, Register out, int row) {
        long high = Math.multiplyHigh(left, right);
        // Each number is its low half, taken as signed, plus this many times 2^64.
        long leftRest = leftHigh - (left >> 63);
        long rightRest = rightHigh - (right >> 63);
        if ((leftRest | rightRest) == 0) {
            out.setExact(row, high, left * right);
        } else if (Math.abs((leftRest * 0x1p64 + left) * (rightRest * 0x1p64 + right)) < 1.5e38) {
            // The estimate is between 10^38 and 2^127, so whatever might fit a decimal does not wrap around.
            out.setExact(row, high + leftRest * right + rightRest * left, left * right);
        } else {
            out.fail(row);
        }
    }

    /** Sets a row to a number times a power of ten, or marks it as failed. */
    static void scaleUp(long high, long low, int digits, Register out, int row) {
        multiply(high, low, POWER_HIGHS[digits], POWER_LOWS[digits], out, row);
    }

    /** The double nearest to a decimal. */
    static double toDouble(long high, long low, int scale) {
        double power = POWERS[scale];
        if (high == low >> 63 && low > -(1L << 53) && low < 1L << 53 && POWER_RESTS[scale] == 0) {
            return low / power;
        } else if (high < 0 && high != Long.MIN_VALUE) {
            return -toDouble(negatedHigh(high, low), -low, scale);
        }
        // Neither number is a double. Each is taken as the sum of two, and the quotient corrected by its remainder.
        double sum = 0;
        double rest = 0;
        for (int shift = 96; shift >= 0; shift -= 32) {
            double part = Math.scalb((double) (((shift >= 64 ? high : low) >>> (shift & 32)) & LOW_32_BITS), shift);
            double next = sum + part;
            rest += part - (next - sum);
            sum = next;
        }
        double quotient = sum / power;
        return quotient + (Math.fma(-quotient, power, sum) + rest - quotient * POWER_RESTS[scale]) / power;
    }

    static BigInteger toBigInteger(long high, long low) {
        return new BigInteger(
                ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
    }

    /** Writes the form of {@link io.ticklake.internal.WideDecimals}. */
    static void encode(long high, long low, byte[] encoded) {
        WORDS.set(encoded, 0, high ^ Long.MIN_VALUE);
        WORDS.set(encoded, Long.BYTES, low);
    }

    static long decodeHigh(byte[] encoded, int offset) {
        return (long) WORDS.get(encoded, offset) ^ Long.MIN_VALUE;
    }

    static long decodeLow(byte[] encoded, int offset) {
        return (long) WORDS.get(encoded, offset + Long.BYTES);
    }
}
