package io.ticklake.importer.internal.value;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;

/** A stretch of one day of each week in which a market is closed. */
public record ClosedHours(DayOfWeek day, LocalTime from, LocalTime until, ZoneId zone) {
    /** Reads {@code Sunday 00:00-16:55 America/New_York}. */
    public static ClosedHours parse(String text) {
        String[] parts = text.strip().split("\\s+|(?<=\\d)-(?=\\d)", 4);
        if (parts.length != 4) {
            throw new IllegalArgumentException(text);
        }
        return new ClosedHours(
                DayOfWeek.valueOf(parts[0].toUpperCase(Locale.ROOT)),
                LocalTime.parse(parts[1]),
                LocalTime.parse(parts[2]),
                ZoneId.of(parts[3]));
    }

    public boolean contains(Instant time) {
        ZonedDateTime local = time.atZone(zone);
        return local.getDayOfWeek() == day
                && !local.toLocalTime().isBefore(from)
                && local.toLocalTime().isBefore(until);
    }
}
