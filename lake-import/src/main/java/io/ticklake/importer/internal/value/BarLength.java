package io.ticklake.importer.internal.value;

import io.ticklake.error.InvalidInputException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long a bar lasts: a fixed time, or a number of days, weeks or months on the calendar. */
public record BarLength(int count, ChronoUnit unit) {
    private static final Pattern SPELLING = Pattern.compile("([1-9]\\d{0,5}) ?([a-z]+)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS,
            "w", ChronoUnit.WEEKS,
            "mo", ChronoUnit.MONTHS);

    public static BarLength parse(String text) {
        Matcher parts = SPELLING.matcher(text.strip());
        ChronoUnit unit = parts.matches() ? UNITS.get(parts.group(2)) : null;
        if (unit == null
                || unit.getDuration()
                                .multipliedBy(Integer.parseInt(parts.group(1)))
                                .toDays()
                        > 366) {
            throw new InvalidInputException("'" + text
                    + "' is not the length of a bar; write it as 500ms, 1s, 5m, 1h, 1d, 1w or 1mo, up to a year");
        }
        return new BarLength(Integer.parseInt(parts.group(1)), unit);
    }

    /** Whether a date can be the last trading day of its month. */
    public static boolean isNearMonthsEnd(LocalDate date) {
        return date.lengthOfMonth() - date.getDayOfMonth() <= 4;
    }

    public boolean isCalendar() {
        return unit.isDateBased();
    }

    /** Its length; on the calendar, the usual one. */
    public long nanos() {
        return unit.getDuration().multipliedBy(count).toNanos();
    }

    @Override
    public String toString() {
        return count
                + UNITS.keySet().stream()
                        .filter(letters -> UNITS.get(letters) == unit)
                        .findFirst()
                        .orElseThrow();
    }
}
