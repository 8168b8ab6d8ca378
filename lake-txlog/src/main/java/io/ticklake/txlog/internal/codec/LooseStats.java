package io.ticklake.txlog.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.Key;
import io.ticklake.txlog.internal.action.Fields;
import io.ticklake.txlog.internal.action.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads Delta statistics from any writer, widened by as much as any known writer gets them wrong. Whatever is absent or
 * unreadable rules nothing out.
 */
final class LooseStats {
    private static final int MICROS_PER_MILLI = 1000;

    private final Fields stats;

    LooseStats(@Nullable String json) {
        Fields parsed;
        try {
            parsed = json == null ? new Fields(Map.of()) : Json.parse(json);
        } catch (IllegalArgumentException e) {
            // Some writers emit a bare NaN, which is not JSON.
            parsed = new Fields(Map.of());
        }
        stats = parsed;
    }

    long rows() {
        return stats.get("numRecords") instanceof Long rows && rows >= 0 ? rows : FileEntry.UNKNOWN;
    }

    ColumnStats of(Column column) {
        long nulls = stats.object("nullCount").get(column.name()) instanceof Long count && count >= 0
                ? count
                : ColumnStats.UNKNOWN_COUNT;
        Object min = stats.object("minValues").get(column.name());
        Object max = stats.object("maxValues").get(column.name());
        if (nulls > 0 && nulls == rows() && min == null && max == null) {
            return ColumnStats.ofNulls(nulls);
        }
        return new ColumnStats(bound(column.type(), min, false), bound(column.type(), max, true), nulls, false);
    }

    private static @Nullable Key bound(ColumnType type, @Nullable Object value, boolean upper) {
        if (value == null) {
            return null;
        }
        try {
            return switch (type.kind()) {
                case INT8, INT16, INT32, INT64, TIMESTAMP_NS -> value instanceof Long whole ? Key.of(whole) : null;
                // Some writers leave NaN out of the maximum, and NaN is above every number.
                case FLOAT ->
                    upper || !(value instanceof Number) ? null : Key.ofDouble(Float.parseFloat(value.toString()));
                case DOUBLE ->
                    upper || !(value instanceof Number) ? null : Key.ofDouble(Double.parseDouble(value.toString()));
                case DECIMAL ->
                    type.precision() > DeltaStats.SAFE_DIGITS
                                    || value.toString().length() > FormatLimits.MAX_NUMBER_CHARS
                            ? null
                            : decimal(value, type, upper);
                case STRING -> value instanceof String text ? string(text, upper) : null;
                case DATE -> Key.of(LocalDate.parse(value.toString()).toEpochDay());
                // Spark cuts the maximum down to a millisecond.
                case TIMESTAMP_US ->
                    Key.of(Math.addExact(micros(value.toString()), upper ? MICROS_PER_MILLI : -MICROS_PER_MILLI));
                case BOOLEAN, BINARY -> null;
            };
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            return null;
        }
    }

    private static @Nullable Key decimal(Object value, ColumnType type, boolean upper) {
        BigDecimal number = new BigDecimal(value.toString());
        if (Math.abs((long) number.scale()) > 2 * DeltaStats.SAFE_DIGITS) {
            return null;
        }
        return Key.of(number.setScale(type.scale(), upper ? RoundingMode.CEILING : RoundingMode.FLOOR)
                .unscaledValue()
                .longValueExact());
    }

    /** A long maximum may be a bare prefix. It is followed by 0xFF, which is above every byte of UTF-8. */
    private static @Nullable Key string(String text, boolean upper) {
        int[] points = text.codePoints().toArray();
        int sound = 0;
        // A cut through a surrogate pair leaves half of it; Spark marks a cut with U+FFFD, which is not the highest.
        while (sound < Math.min(points.length, DeltaStats.STRING_PREFIX)
                && points[sound] != 0xFFFD
                && Character.getType(points[sound]) != Character.SURROGATE) {
            sound++;
        }
        byte[] prefix = new String(points, 0, sound).getBytes(UTF_8);
        if (!upper || (sound == points.length && sound < DeltaStats.STRING_PREFIX)) {
            return Key.of(prefix);
        }
        byte[] above = Arrays.copyOf(prefix, prefix.length + 1);
        above[prefix.length] = (byte) 0xFF;
        return Key.of(above);
    }

    /** ISO 8601; without an offset it is a {@code timestamp_ntz}, which we read as UTC. */
    private static long micros(String text) {
        TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
        Instant time = parsed instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(parsed);
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000L), time.getNano() / 1000);
    }
}
