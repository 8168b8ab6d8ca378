package io.ticklake.importer.internal.value;

import io.ticklake.error.InvalidInputException;
import java.time.DateTimeException;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Offers patterns for a date whose year has two digits, where any of its three numbers may be the year. */
final class ShortYears {
    private static final Pattern PARTS = Pattern.compile("\\d\\d?([-/.])(\\d\\d?|\\p{L}{3})\\1\\d\\d(.*)");
    private static final Pattern CLOCK = Pattern.compile(" \\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?( ?[AaPp][Mm])?");

    private ShortYears() {}

    /** The options under which the text is a time. */
    static String advice(String text) {
        Matcher parts = PARTS.matcher(text);
        List<String> fitting = !parts.matches()
                ? List.of()
                : Stream.of("d-M-yy", "M-d-yy", "yy-M-d", "d-MMM-yy", "yy-MMM-d")
                        .map(date -> date.replace("-", parts.group(1)) + clockPattern(parts.group(3)))
                        .filter(pattern -> fits(pattern, text))
                        .map(pattern -> "--time-format '" + pattern + "'")
                        .toList();
        return fitting.isEmpty() ? "a pattern, such as --time-format 'M/d/yy H:mm'" : String.join(" or ", fitting);
    }

    private static String clockPattern(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return "";
        }
        String half = clock.group(3) == null ? "" : clock.group(3).replaceAll("\\p{L}+", "a");
        return (half.isEmpty() ? " H:mm" : " h:mm")
                + (clock.group(1) == null ? "" : ":ss")
                + (clock.group(2) == null ? "" : clock.group(2).replaceAll("\\d", "S"))
                + half;
    }

    private static boolean fits(String pattern, String text) {
        try {
            return TimeFormat.Patterned.of(pattern).formatter().parse(text).isSupported(ChronoField.EPOCH_DAY);
        } catch (DateTimeException | InvalidInputException e) {
            return false;
        }
    }
}
