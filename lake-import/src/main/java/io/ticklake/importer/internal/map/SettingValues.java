package io.ticklake.importer.internal.map;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.batch.Values;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Which settings there are, and how the value of each is read. */
public final class SettingValues {
    /** Where a file may be of several kinds, a value lists a choice for each, and the first that fits is taken. */
    private static final Pattern CHOICES = Pattern.compile("\\s+\\|\\s+");

    private static final int MAX_DECIMALS = 18;
    private static final Map<String, Function<String, ?>> PARSERS = new TreeMap<>(Map.ofEntries(
            Map.entry("time", SettingValues::lists),
            Map.entry("time-format", TimeFormat::parse),
            Map.entry("zone", SettingValues::parseZone),
            Map.entry("date", SettingValues::parseDate),
            Map.entry("symbol-column", SettingValues::lists),
            Map.entry("symbol", Values::utf8),
            Map.entry("name-pattern", SettingValues::patterns),
            Map.entry("sequence", String::strip),
            Map.entry("names", SettingValues::lists),
            Map.entry("columns", SettingValues::list),
            Map.entry("where", Filter::parse),
            Map.entry("records", String::strip),
            Map.entry("key", String::strip),
            Map.entry("encoding", Charset::forName),
            Map.entry("delimiter", SettingValues::parseDelimiter),
            Map.entry("decimal", SettingValues::parseMark),
            Map.entry("skip-lines", Integer::parseUnsignedInt),
            Map.entry("keep-spaces", SettingValues::list),
            Map.entry("type.COL", ColumnType::parse),
            Map.entry("scale.COL", SettingValues::parseScale),
            Map.entry("scale-whole.COL", SettingValues::parseScale),
            Map.entry("null.COL", String::strip)));

    private SettingValues() {}

    /** Refuses an unknown name or a value that cannot be read. */
    public static void check(String name, String value) {
        Function<String, ?> parser = PARSERS.get(name.replaceFirst("\\..+", ".COL"));
        if (parser == null) {
            throw new InvalidInputException(
                    "Unknown setting '" + name + "'; the settings are " + String.join(", ", PARSERS.keySet()));
        } else if (value.isEmpty()) {
            throw new InvalidInputException("The setting '" + name + "' needs a value");
        }
        try {
            requireNonNull(parser.apply(value));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("'" + value + "' is not a value for " + name, e);
        }
    }

    static List<List<String>> lists(String value) {
        return CHOICES.splitAsStream(value).map(SettingValues::list).toList();
    }

    static List<String> list(String value) {
        return Arrays.stream(value.split(",", -1)).map(String::strip).toList();
    }

    static List<NamePattern> patterns(String value) {
        return CHOICES.splitAsStream(value).map(NamePattern::new).toList();
    }

    static ZoneId parseZone(String value) {
        try {
            return ZoneId.of(value.strip());
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + value + "' is not a zone; write it as America/New_York, UTC or -05:00", e);
        }
    }

    static LocalDate parseDate(String value) {
        TimeText text = new TimeText(TimeText.DateOrder.DAY_FIRST);
        if (!text.read(Cells.of(value)) || text.hasClock || text.dependsOnOrder) {
            throw new InvalidInputException("'" + value + "' is not a date; write it as 2025-03-14");
        }
        return LocalDate.ofEpochDay(text.epochDay);
    }

    static Character parseDelimiter(String value) {
        String single = Map.of("tab", "\t", "\\t", "\t", "space", " ").getOrDefault(value, value);
        if (single.length() != 1 || "\"\r\n".contains(single)) {
            throw new InvalidInputException("'" + value + "' is not a delimiter; give one character, tab or space");
        }
        return single.charAt(0);
    }

    static DecimalMark parseMark(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case ".", "point" -> DecimalMark.POINT;
            case ",", "comma" -> DecimalMark.COMMA;
            default -> throw new InvalidInputException("'" + value + "' is not a decimal mark; give point or comma");
        };
    }

    /** Vendors state a scale as a divisor (10000) or as a count of decimals (4). Only 1 and 10 could be either. */
    static int parseScale(String value) {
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
