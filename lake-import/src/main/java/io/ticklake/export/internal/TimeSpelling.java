package io.ticklake.export.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ticklake.ColumnType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * Spells times as ISO 8601 with a zone's offset and every digit of their unit, so that they read back in that unit. It keeps the text of
 * the last minute, as a general formatter would take most of an export's time. Not thread-safe.
 */
public final class TimeSpelling {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:", Locale.ROOT);

    private final int decimals;
    private final ZoneId zone;
    private long minute = Long.MIN_VALUE;
    private byte[] text = {};

    /** Where the digits end and the offset starts. */
    private int end;

    TimeSpelling(ColumnType type, ZoneId zone) {
        this.decimals = type.equals(ColumnType.TIMESTAMP_NS) ? 9 : 6;
        this.zone = zone;
    }

    /** As {@link Instant#toString}, with only the digits that it needs, but in a zone. */
    public static String shortest(Instant time, ZoneId zone) {
        ZoneOffset offset = offsetAt(time, zone);
        return time.plusSeconds(offset.getTotalSeconds()).toString().replace("Z", offset.getId());
    }

    String of(Instant time) {
        if (Math.floorDiv(time.getEpochSecond(), 60) != minute) {
            minute = Math.floorDiv(time.getEpochSecond(), 60);
            ZoneOffset offset = offsetAt(time, zone);
            String digits = MINUTE.format(time.atOffset(offset)) + "00." + "0".repeat(decimals);
            end = digits.length();
            text = (digits + offset.getId()).getBytes(ISO_8859_1);
        }
        putDigits(decimals == 9 ? time.getNano() : time.getNano() / 1000, decimals, end);
        putDigits(Math.floorMod(time.getEpochSecond(), 60), 2, end - decimals - 1);
        return new String(text, ISO_8859_1);
    }

    /** ISO 8601 has no seconds in an offset, so a time from before a zone's standard time is shown in UTC. */
    private static ZoneOffset offsetAt(Instant time, ZoneId zone) {
        ZoneOffset offset = zone.getRules().getOffset(time);
        return offset.getTotalSeconds() % 60 == 0 ? offset : ZoneOffset.UTC;
    }

    private void putDigits(int value, int digits, int end) {
        int rest = value;
        for (int at = end - 1; at >= end - digits; at--) {
            text[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
