package io.ticklake.export.internal;

import io.ticklake.txlog.internal.action.Json;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;

/** Values as text that reads back to the same value. */
final class Spelling {
    /** Beyond this many zeros, an exponent is easier to read. */
    private static final int MAX_PLAIN_ZEROS = 20;

    private Spelling() {}

    static String of(Object value) {
        if (value instanceof Double || value instanceof Float) {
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
}
