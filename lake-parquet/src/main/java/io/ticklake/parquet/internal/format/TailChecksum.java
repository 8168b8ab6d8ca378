package io.ticklake.parquet.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.CorruptDataException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.apache.parquet.format.KeyValue;

/**
 * A CRC-32 of a file's page indexes and footer. Parquet has one only for pages, and a damaged bound would make a filter
 * lose rows without an error. It is a footer entry of eight hexadecimal digits, which cover all bytes but themselves.
 */
public final class TailChecksum {
    public static final String KEY = "ticklake.tailCrc32";

    private static final byte[] KEY_BYTES = KEY.getBytes(UTF_8);
    private static final int DIGITS = 8;

    /** Thrift puts a tag and a length between an entry's key and its value. */
    private static final int KEY_TO_VALUE = KEY_BYTES.length + 2;

    private TailChecksum() {}

    /** The footer entry, to be {@link #seal sealed} once the footer is serialised. */
    public static KeyValue blankEntry() {
        return new KeyValue(KEY).setValue("0".repeat(DIGITS));
    }

    /** Fills in the digits of the indexes and footer in {@code bytes[from..to)}. */
    public static void seal(byte[] bytes, int from, int to) {
        int at = placeOfDigits(bytes, from, to);
        System.arraycopy(digits(bytes, from, at, to), 0, bytes, at, DIGITS);
    }

    public static void verify(byte[] bytes, int from, int to) {
        int at = placeOfDigits(bytes, from, to);
        if (!Arrays.equals(digits(bytes, from, at, to), 0, DIGITS, bytes, at, at + DIGITS)) {
            throw new CorruptDataException("its checksum does not match");
        }
    }

    /** Searches from the end, since a column's name or statistics earlier in the footer could hold the same bytes. */
    private static int placeOfDigits(byte[] bytes, int from, int to) {
        for (int key = to - DIGITS - KEY_TO_VALUE; key >= from; key--) {
            if (Arrays.equals(bytes, key, key + KEY_BYTES.length, KEY_BYTES, 0, KEY_BYTES.length)) {
                return key + KEY_TO_VALUE;
            }
        }
        throw new CorruptDataException("its checksum is missing");
    }

    private static byte[] digits(byte[] bytes, int from, int at, int to) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, at - from);
        crc.update(bytes, at + DIGITS, to - at - DIGITS);
        return HexFormat.of().toHexDigits((int) crc.getValue()).getBytes(UTF_8);
    }
}
