package io.ticklake.export.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ticklake.ColumnType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Spells times as ISO 8601 in UTC, with every digit of their unit, so that they read back in that unit. It keeps the text of
 * the last minute, as a general formatter would take most of an export's time. Not thread-safe.
 */
final class TimeSpelling {
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final int decimals;
    private long minute = Long.MIN_VALUE;
    private byte[] text = {};

    TimeSpelling(ColumnType type) {
        decimals = type.equals(ColumnType.TIMESTAMP_NS) ? 9 : 6;
    }

    String of(Instant time) {
        if (Math.floorDiv(time.getEpochSecond(), 60) != minute) {
            minute = Math.floorDiv(time.getEpochSecond(), 60);
            text = (MINUTE.format(time) + "00." + "0".repeat(decimals) + "Z").getBytes(ISO_8859_1);
        }
        int end = text.length - 1;
        putDigits(decimals == 9 ? time.getNano() : time.getNano() / 1000, decimals, end);
        putDigits(Math.floorMod(time.getEpochSecond(), 60), 2, end - decimals - 1);
        return new String(text, ISO_8859_1);
    }

    private void putDigits(int value, int digits, int end) {
        int rest = value;
        for (int at = end - 1; at >= end - digits; at--) {
            text[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
