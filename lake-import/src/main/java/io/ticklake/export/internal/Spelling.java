package io.ticklake.export.internal;

import io.ticklake.txlog.internal.action.Json;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;

/** Values as text that reads back to the same value. */
final class Spelling {
    /** Beyond this many zeros, an exponent is easier to read. */
    private static final int MAX_PLAIN_ZEROS = 20;

    /** A double of up to seven digits before the point and eight after it has only one such spelling. */
    private static final double SHORT_LIMIT = 1e7;

    private static final int SHORT_DECIMALS = 8;
    private static final long SHORT_SCALE = 100_000_000;

    private Spelling() {}

    static String of(Object value) {
        if (value instanceof Double number && isShort(number)) {
            return shortDecimal(number);
        } else if (value instanceof Double || value instanceof Float) {
            String shortest = value.toString();
            int exponent = shortest.indexOf('E');
            if (exponent < 0 || Math.abs(Integer.parseInt(shortest.substring(exponent + 1))) > MAX_PLAIN_ZEROS) {
                return shortest;
            }
            BigDecimal plain = new BigDecimal(shortest).stripTrailingZeros();
            return plain.toPlainString() + (plain.scale() > 0 ? "" : ".0");
        } else if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof Map) {
            return Json.print(value);
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    }

    private static boolean isShort(double value) {
        return value != 0 && Math.abs(value) < SHORT_LIMIT && Math.rint(value * SHORT_SCALE) / SHORT_SCALE == value;
    }

    /** Spells a price several times as fast as {@link Double#toString}, which has to search for the digits. */
    private static String shortDecimal(double value) {
        long digits = (long) Math.rint(Math.abs(value) * SHORT_SCALE);
        int decimals = SHORT_DECIMALS;
        while (decimals > 1 && digits % 10 == 0) {
            digits /= 10;
            decimals--;
        }
        return BigDecimal.valueOf(value < 0 ? -digits : digits, decimals).toPlainString();
    }
}
