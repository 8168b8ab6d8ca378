package io.ticklake.importer.internal.setting;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.batch.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the values of settings. */
final class SettingValues {
    /** Where a file may be of several kinds, a value lists a choice for each, and the first that fits is taken. */
    private static final Pattern CHOICES = Pattern.compile("\\s+\\|\\s+");

    private static final int MAX_DECIMALS = 18;

    private SettingValues() {}

    static List<List<String>> choices(String value) {
        return CHOICES.splitAsStream(value).map(SettingValues::list).toList();
    }

    static List<String> alternatives(String value) {
        return CHOICES.splitAsStream(value).map(String::strip).toList();
    }

    static List<String> pair(String value) {
        if (list(value).size() != 2) {
            throw new InvalidInputException("'" + value + "' is not two values with a comma between them");
        }
        return list(value);
    }

    static String noBook(String value) {
        if (!value.strip().equals("none")) {
            throw new InvalidInputException("'" + value + "' is not a value for book; give ROLE=EXPR, or none");
        }
        return value;
    }

    static String validText(String value) {
        return new String(Values.utf8(value), UTF_8);
    }

    static Optional<BarLength> bars(String value) {
        return value.strip().equalsIgnoreCase("none") ? Optional.empty() : Optional.of(BarLength.parse(value));
    }

    static List<String> list(String value) {
        return Arrays.stream(value.split(",", -1)).map(String::strip).toList();
    }

    static List<NamePattern> patterns(String value) {
        return CHOICES.splitAsStream(value).map(NamePattern::new).toList();
    }

    static ZoneId zone(String value) {
        try {
            return ZoneId.of(value.strip());
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + value + "' is not a zone; write it as America/New_York, UTC or -05:00", e);
        }
    }

    static LocalDate date(String value) {
        TimeText text = new TimeText(DateOrder.DAY_FIRST);
        if (!text.read(Cells.of(value)) || text.hasClock || text.dependsOnOrder) {
            throw new InvalidInputException("'" + value + "' is not a date; write it as 2025-03-14");
        }
        return LocalDate.ofEpochDay(text.epochDay);
    }

    static Character delimiter(String value) {
        String single = Map.of("tab", "\t", "\\t", "\t", "space", " ").getOrDefault(value, value);
        if (single.length() != 1 || "\"\r\n".contains(single)) {
            throw new InvalidInputException("'" + value + "' is not a delimiter; give one character, tab or space");
        }
        return single.charAt(0);
    }

    static DecimalMark decimalMark(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case ".", "point" -> DecimalMark.POINT;
            case ",", "comma" -> DecimalMark.COMMA;
            default -> throw new InvalidInputException("'" + value + "' is not a decimal mark; give point or comma");
        };
    }

    /** Vendors state a scale as a divisor (10000) or as a count of decimals (4). Only 1 and 10 could be either. */
    static int scale(String value) {
        String text = value.strip().toLowerCase(Locale.ROOT);
        int decimals = text.matches("1e\\d\\d?")
                ? Integer.parseInt(text.substring(2))
                : text.matches("100+")
                        ? text.length() - 1
                        : text.matches("(?!10?$)\\d\\d?") ? Integer.parseInt(text) : -1;
        if (decimals < 0 || decimals > MAX_DECIMALS) {
            throw new InvalidInputException(
                    "'" + value + "' is not a scale; give a power of ten to divide by (10000 or "
                            + "1e4) or a number of decimals (4). Since 1 and 10 could be either, write 1e1 or 1e10");
        }
        return decimals;
    }
}
