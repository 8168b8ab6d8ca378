package io.ticklake.importer.internal.value;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/** The times of day at which a vendor ends one bar and starts the next, whatever their length: a market's close, say. */
public record BarCuts(List<LocalTime> times, ZoneId zone) {
    public static final BarCuts NONE = new BarCuts(List.of(), ZoneOffset.UTC);

    /** Reads {@code none}, or {@code 10:00,16:00@America/New_York}. The zone is required, as a wrong one ends bars early. */
    public static BarCuts parse(String text) {
        int at = text.indexOf('@');
        if (text.strip().equalsIgnoreCase("none")) {
            return NONE;
        }
        try {
            return new BarCuts(
                    Arrays.stream(text.substring(0, Math.max(at, 0)).split(",", -1))
                            .map(time -> LocalTime.parse(time.strip()))
                            .sorted()
                            .toList(),
                    ZoneId.of(text.substring(at + 1).strip()));
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + text + "' is not a list of times with their zone; write it as 10:00,16:00@America/New_York",
                    e);
        }
    }

    /** The first cut after an instant, both in epoch nanoseconds. There must be some times. */
    public long firstAfter(long nanos) {
        Instant instant = Instant.EPOCH.plusNanos(nanos);
        for (LocalDate date = LocalDate.ofInstant(instant, zone); ; date = date.plusDays(1)) {
            for (LocalTime time : times) {
                Instant cut = date.atTime(time)
                        .atZone(zone)
                        .withLaterOffsetAtOverlap()
                        .toInstant();
                if (cut.isAfter(instant)) {
                    return Times.toUnitsClamped(cut, ColumnType.TIMESTAMP_NS);
                }
            }
        }
    }
}
