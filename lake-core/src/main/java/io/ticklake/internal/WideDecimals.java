package io.ticklake.internal;

import io.ticklake.ColumnType;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Decimals of more than 18 digits, held as byte strings: the unscaled value in 16 big-endian bytes with the sign bit
 * flipped. They then order as unsigned bytes, and share all the code for strings.
 */
public final class WideDecimals {
    public static final int BYTES = 16;

    private static final int MAX_NARROW_PRECISION = 18;

    private WideDecimals() {}

    public static boolean isWide(ColumnType type) {
        return type.precision() > MAX_NARROW_PRECISION;
    }

    public static byte[] encode(BigInteger unscaled) {
        byte[] minimal = unscaled.toByteArray();
        byte[] encoded = new byte[BYTES];
        fromTwosComplement(minimal, 0, minimal.length, encoded);
        return encoded;
    }

    /** Encodes a big-endian two's-complement number of 1 to 16 bytes. */
    public static void fromTwosComplement(byte[] source, int offset, int length, byte[] encoded) {
        Arrays.fill(encoded, 0, BYTES - length, (byte) (source[offset] >> 7));
        System.arraycopy(source, offset, encoded, BYTES - length, length);
        encoded[0] ^= Byte.MIN_VALUE;
    }

    /** The 16 big-endian two's-complement bytes of an encoded value. */
    public static byte[] toTwosComplement(byte[] encoded, int offset) {
        byte[] plain = Arrays.copyOfRange(encoded, offset, offset + BYTES);
        plain[0] ^= Byte.MIN_VALUE;
        return plain;
    }

    public static BigInteger decode(byte[] encoded, int offset) {
        return new BigInteger(toTwosComplement(encoded, offset));
    }
}
