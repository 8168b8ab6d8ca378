package io.ticklake.importer.internal.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Signed little-endian integers of 8 or 16 bytes, each with its own number of decimals. */
public record FixedPoint(int decimalsIn8, int decimalsIn16) {
    /** Reads the two numbers of decimals, such as {@code 9,16}. */
    public static FixedPoint parse(String text) {
        if (!text.matches("\\d\\d?, ?\\d\\d?")) {
            throw new IllegalArgumentException(text);
        }
        String[] parts = text.split(", ?", -1);
        return new FixedPoint(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    public BigDecimal read(byte[] littleEndian) {
        int length = littleEndian.length;
        if (length != Long.BYTES && length != 2 * Long.BYTES) {
            throw new BadValue("has " + length + " bytes, where fixed point has 8 or 16");
        }
        byte[] bigEndian = new byte[length];
        for (int i = 0; i < length; i++) {
            bigEndian[i] = littleEndian[length - 1 - i];
        }
        return new BigDecimal(new BigInteger(bigEndian), length == Long.BYTES ? decimalsIn8 : decimalsIn16);
    }
}
