package io.ticklake.engine.internal.bars;

import java.math.BigInteger;

/** Divides by one number through a multiplication and a shift, which is several times as fast as a division. */
final class Divisor {
    /** Quotients are exact for dividends below two to this power. */
    private static final int DIVIDEND_BITS = 62;

    static final long MAX_DIVIDEND = (1L << DIVIDEND_BITS) - 1;

    private final long multiplier;
    private final int shift;

    /** For a divisor of at least 3. The multiplier is its reciprocal, scaled by a power of two and rounded up. */
    Divisor(long divisor) {
        int scale = DIVIDEND_BITS + BigInteger.valueOf(divisor - 1).bitLength();
        this.multiplier = BigInteger.ONE
                        .shiftLeft(scale)
                        .subtract(BigInteger.ONE)
                        .divide(BigInteger.valueOf(divisor))
                        .longValueExact()
                + 1;
        this.shift = scale - Long.SIZE;
    }

    /** Rounds down. The dividend must not be negative. */
    long quotientOf(long dividend) {
        return Math.multiplyHigh(dividend, multiplier) >> shift;
    }
}
