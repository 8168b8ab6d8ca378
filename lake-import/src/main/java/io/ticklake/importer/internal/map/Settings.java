package io.ticklake.importer.internal.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.text.TextOptions;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings that hold for one file, as typed values. The user's own override the preset's. A preset covers several
 * kinds of file, so it may speak of columns that this one lacks; the user's own settings may not.
 */
public final class Settings {
    /** Where a file may be of several kinds, a value lists a choice for each, and the first that fits is taken. */
    private static final Pattern CHOICES = Pattern.compile("\\s+\\|\\s+");

    private static final Pattern CELL_BREAK = Pattern.compile("[,;|\t]");
    private static final int MAX_DECIMALS = 18;
    private static final Map<String, Function<String, ?>> PARSERS = new TreeMap<>(Map.ofEntries(
            Map.entry("time", Settings::lists),
            Map.entry("time-format", TimeFormat::parse),
            Map.entry("zone", Settings::parseZone),
            Map.entry("date", Settings::parseDate),
            Map.entry("symbol-column", Settings::lists),
            Map.entry("symbol", Values::utf8),
            Map.entry("name-pattern", Settings::patterns),
            Map.entry("sequence", String::strip),
            Map.entry("names", Settings::lists),
            Map.entry("columns", Settings::list),
            Map.entry("where", Filter::parse),
            Map.entry("records", String::strip),
            Map.entry("key", String::strip),
            Map.entry("encoding", Charset::forName),
            Map.entry("delimiter", Settings::parseDelimiter),
            Map.entry("decimal", Settings::parseMark),
            Map.entry("skip-lines", Integer::parseUnsignedInt),
            Map.entry("keep-spaces", Settings::list),
            Map.entry("type.COL", ColumnType::parse),
            Map.entry("scale.COL", Settings::parseScale),
            Map.entry("scale-whole.COL", Settings::parseScale),
            Map.entry("null.COL", String::strip)));

    private final Map<String, String> own;
    private final Map<String, String> all;

    public Settings(Map<String, String> preset, Map<String, String> own) {
        this.own = own;
        this.all = new LinkedHashMap<>(preset);
        // The user's come last, so that they win among patterns for one column.
        all.keySet().removeAll(own.keySet());
        all.putAll(own);
    }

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

    public TextOptions textOptions() {
        return new TextOptions(
                get("encoding", Charset::forName).orElse(UTF_8),
                get("delimiter", Settings::parseDelimiter).orElse(null),
                get("decimal", Settings::parseMark).orElse(null),
                get("skip-lines", Integer::parseUnsignedInt).orElse(0),
                choices("names"),
                isOwn("names"),
                all.get("records"));
    }

    /** A setting as it was given. */
    public Optional<String> text(String name) {
        return Optional.ofNullable(all.get(name));
    }

    /** Which of a file's tables is read, where it has several: its key, or the cells of its records' prefix. */
    public List<String> part() {
        Stream<String> key = text("key").map(name -> name.replaceAll("^/+|/+$", "")).stream();
        Stream<String> cells = text("records").stream()
                .flatMap(CELL_BREAK::splitAsStream)
                .map(cell -> cell.strip().toLowerCase(Locale.ROOT));
        return Stream.concat(key, cells).toList();
    }

    /** The symbol and date that a path gives its ticks, by which equal bytes in two folders can be different ticks. */
    public Optional<String> meaningOf(String path) {
        return named(path).map(match -> match.symbol() + "|" + match.date());
    }

    boolean isOwn(String name) {
        return own.containsKey(name);
    }

    boolean hasOwnType(String column) {
        return new Settings(Map.of(), own).rule(column).type() != null;
    }

    /** The columns that the user's own per-column settings name. */
    List<String> ownColumnPatterns() {
        return own.keySet().stream()
                .filter(name -> name.contains("."))
                .map(name -> name.substring(name.indexOf('.') + 1))
                .toList();
    }

    List<List<String>> choices(String name) {
        return get(name, Settings::lists).orElse(List.of());
    }

    /** Whether a column, under any of these names, goes into the table. */
    public boolean keeps(String... names) {
        return columns().isEmpty()
                || Stream.concat(columns().orElseThrow().stream(), text("sequence").stream())
                        .anyMatch(pattern -> covers(pattern, names));
    }

    Optional<List<String>> columns() {
        return get("columns", Settings::list);
    }

    Optional<TimeFormat> timeFormat() {
        return get("time-format", TimeFormat::parse);
    }

    Optional<ZoneId> zone() {
        return get("zone", Settings::parseZone);
    }

    Optional<LocalDate> date() {
        return get("date", Settings::parseDate);
    }

    public Optional<Filter> where() {
        return get("where", Filter::parse);
    }

    /** What the first name pattern that matches finds in a path. */
    Optional<NamePattern.Match> named(String path) {
        return get("name-pattern", Settings::patterns).orElse(List.of()).stream()
                .flatMap(pattern -> Stream.ofNullable(pattern.match(path)))
                .findFirst();
    }

    /** The settings of a column, which they may call by its name in the file or in the table. */
    ColumnRule rule(String... names) {
        Optional<Integer> always = forColumn("scale.", names).map(Settings::parseScale);
        Optional<Integer> ifWhole = forColumn("scale-whole.", names).map(Settings::parseScale);
        return new ColumnRule(
                forColumn("type.", names).map(ColumnType::parse).orElse(null),
                always.or(() -> ifWhole).orElse(0),
                always.isEmpty(),
                forColumn("null.", names).map(String::strip).orElse(null),
                get("keep-spaces", Settings::list).orElse(List.of()).stream()
                        .anyMatch(pattern -> covers(pattern, names)));
    }

    static boolean covers(String pattern, String... names) {
        String regex = Arrays.stream(pattern.split("\\*", -1)).map(Names::key).collect(Collectors.joining(".*"));
        return Arrays.stream(names).anyMatch(name -> Names.key(name).matches(regex));
    }

    private Optional<String> forColumn(String prefix, String... names) {
        return all.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(prefix))
                .filter(entry -> covers(entry.getKey().substring(prefix.length()), names))
                .map(Map.Entry::getValue)
                .reduce((earlier, later) -> later);
    }

    private <T> Optional<T> get(String name, Function<String, T> parser) {
        return text(name).map(parser);
    }

    private static List<List<String>> lists(String value) {
        return CHOICES.splitAsStream(value).map(Settings::list).toList();
    }

    private static List<String> list(String value) {
        return Arrays.stream(value.split(",", -1)).map(String::strip).toList();
    }

    private static List<NamePattern> patterns(String value) {
        return CHOICES.splitAsStream(value).map(NamePattern::new).toList();
    }

    private static ZoneId parseZone(String value) {
        try {
            return ZoneId.of(value.strip());
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    "'" + value + "' is not a zone; write it as America/New_York, UTC or -05:00", e);
        }
    }

    private static LocalDate parseDate(String value) {
        TimeText text = new TimeText(TimeText.DateOrder.DAY_FIRST);
        if (!text.read(Cells.of(value)) || text.hasClock || text.dependsOnOrder) {
            throw new InvalidInputException("'" + value + "' is not a date; write it as 2025-03-14");
        }
        return LocalDate.ofEpochDay(text.epochDay);
    }

    private static Character parseDelimiter(String value) {
        String single = Map.of("tab", "\t", "\\t", "\t", "space", " ").getOrDefault(value, value);
        if (single.length() != 1 || "\"\r\n".contains(single)) {
            throw new InvalidInputException("'" + value + "' is not a delimiter; give one character, tab or space");
        }
        return single.charAt(0);
    }

    private static DecimalMark parseMark(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case ".", "point" -> DecimalMark.POINT;
            case ",", "comma" -> DecimalMark.COMMA;
            default -> throw new InvalidInputException("'" + value + "' is not a decimal mark; give point or comma");
        };
    }

    /** Vendors state a scale as a divisor (10000) or as a count of decimals (4). Only 1 and 10 could be either. */
    private static int parseScale(String value) {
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
