package io.ticklake.internal.filter;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Key;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The values in a filter. Normalised, each is a BigDecimal, a Double that is not finite, a String, a Boolean, an
 * Instant, a LocalDate or a {@link Key.Bytes}.
 */
public final class Literals {
    private static final int MAX_PLAIN_SCALE = 40;

    private Literals() {}

    public static Object normalise(@Nullable Object value) {
        if (value instanceof String
                || value instanceof Boolean
                || value instanceof Instant
                || value instanceof LocalDate) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return Key.of(bytes.clone());
        } else if (value instanceof Number number) {
            boolean binary = number instanceof Double || number instanceof Float;
            return binary && !Double.isFinite(number.doubleValue())
                    ? (Object) number.doubleValue()
                    : new BigDecimal(number.toString()).stripTrailingZeros();
        } else if (value == null) {
            throw new InvalidInputException("Nothing equals null; use Filter.isNull");
        }
        throw new InvalidInputException("A filter cannot compare with a "
                + value.getClass().getSimpleName() + "; use a Number, String, Boolean, Instant, LocalDate or byte[]");
    }

    /** A normalised value as filter text. */
    public static String print(Object value) {
        if (value instanceof String text) {
            return "'" + text.replace("'", "''") + "'";
        } else if (value instanceof Key.Bytes bytes) {
            return "X'" + HexFormat.of().formatHex(bytes.asBytes()) + "'";
        } else if (value instanceof Instant) {
            return "TIMESTAMP '" + value + "'";
        } else if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        } else if (value instanceof Duration span) {
            return "INTERVAL '" + Spans.print(span) + "'";
        } else if (value instanceof LocalTime) {
            return "TIME '" + value + "'";
        } else if (value instanceof BigDecimal number && Math.abs((long) number.scale()) <= MAX_PLAIN_SCALE) {
            return number.toPlainString();
        }
        return value.toString();
    }

    /**
     * Reads a LocalDate ({@code 2025-03-14}) or an Instant ({@code 2025-03-14T13:30}, also with a space for the T, with
     * seconds and a fraction, and with an offset or zone). A time without an offset is in UTC.
     */
    public static Object parseTime(String text) {
        String iso = text.strip().replaceFirst("(?<=\\d)[ tT](?=\\d)", "T");
        try {
            if (!iso.contains("T")) {
                return LocalDate.parse(iso);
            }
            TemporalAccessor time =
                    DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + text + "' is not a date or time; write it as 2025-03-14 or 2025-03-14T13:30:00Z", e);
        }
    }
}
