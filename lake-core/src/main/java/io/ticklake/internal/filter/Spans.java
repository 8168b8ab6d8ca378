package io.ticklake.internal.filter;

import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time and times of day as text. An expression holds both as a number of nanoseconds. */
public final class Spans {
    private record Unit(String sign, String word, long nanos) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("d", "day", 86_400_000_000_000L),
            new Unit("h", "hour", 3_600_000_000_000L),
            new Unit("m", "minute", 60_000_000_000L),
            new Unit("s", "second", 1_000_000_000),
            new Unit("ms", "millisecond", 1_000_000),
            new Unit("us", "microsecond", 1000),
            new Unit("ns", "nanosecond", 1));
    private static final Pattern SPAN = Pattern.compile("(-?\\d{1,19}(?:\\.\\d{1,19})?) ?([a-z]+)");

    private Spans() {}

    /** The nanoseconds of {@code 1.5s}, or those from midnight to {@code 09:30}. */
    public static long parseNanos(String text) {
        return text.contains(":")
                ? parseTimeOfDay(text).toNanoOfDay()
                : parseDuration(text).toNanos();
    }

    /** Reads {@code 250ms} or {@code 5 minutes}. */
    static Duration parseDuration(String text) {
        Matcher span = SPAN.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (span.matches()) {
            for (Unit unit : UNITS) {
                BigDecimal nanos = new BigDecimal(span.group(1)).multiply(BigDecimal.valueOf(unit.nanos));
                if (List.of(unit.sign, unit.word, unit.word + "s").contains(span.group(2))
                        && nanos.compareTo(BigDecimal.valueOf(nanos.longValue())) == 0) {
                    return Duration.ofNanos(nanos.longValue());
                }
            }
        }
        throw new InvalidInputException(
                "'" + text + "' is not a length of time; write a number and one of ns, us, ms, s, m, h and d, as '5s'");
    }

    /** Reads {@code 9:30}, {@code 09:30:00} or {@code 09:30:00.25}. */
    static LocalTime parseTimeOfDay(String text) {
        String time = text.strip();
        try {
            return LocalTime.parse(time.indexOf(':') == 1 ? "0" + time : time);
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + text + "' is not a time of day; write it as '09:30' or '09:30:00.25'", e);
        }
    }

    /** In the largest unit that divides it. */
    static String print(Duration span) {
        long nanos = span.toNanos();
        Unit largest = UNITS.stream()
                .filter(unit -> nanos % unit.nanos == 0)
                .findFirst()
                .orElseThrow();
        return nanos / largest.nanos + largest.sign;
    }
}
