package io.ticklake.importer.internal.map;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.text.TextOptions;
import io.ticklake.importer.internal.value.TimeFormat;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings that hold for one file, as typed values. The user's own override the preset's. A preset covers several
 * kinds of file, so it may speak of columns that this one lacks; the user's own settings may not.
 */
public final class Settings {
    private static final Pattern CELL_BREAK = Pattern.compile("[,;|\t]");

    private final Map<String, String> own;
    private final Map<String, String> all;

    public Settings(Map<String, String> preset, Map<String, String> own) {
        this.own = own;
        this.all = new LinkedHashMap<>(preset);
        // The user's come last, so that they win among patterns for one column.
        all.keySet().removeAll(own.keySet());
        all.putAll(own);
    }

    public TextOptions textOptions() {
        return new TextOptions(
                get("encoding", Charset::forName).orElse(UTF_8),
                get("delimiter", SettingValues::parseDelimiter).orElse(null),
                get("decimal", SettingValues::parseMark).orElse(null),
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
        return get(name, SettingValues::lists).orElse(List.of());
    }

    /** Whether a column, under any of these names, goes into the table. */
    public boolean keeps(String... names) {
        return columns().isEmpty()
                || Stream.concat(columns().orElseThrow().stream(), text("sequence").stream())
                        .anyMatch(pattern -> covers(pattern, names));
    }

    Optional<List<String>> columns() {
        return get("columns", SettingValues::list);
    }

    Optional<TimeFormat> timeFormat() {
        return get("time-format", TimeFormat::parse);
    }

    Optional<ZoneId> zone() {
        return get("zone", SettingValues::parseZone);
    }

    Optional<LocalDate> date() {
        return get("date", SettingValues::parseDate);
    }

    public Optional<Filter> where() {
        return get("where", Filter::parse);
    }

    /** What the first name pattern that matches finds in a path. */
    Optional<NamePattern.Match> named(String path) {
        return get("name-pattern", SettingValues::patterns).orElse(List.of()).stream()
                .flatMap(pattern -> Stream.ofNullable(pattern.match(path)))
                .findFirst();
    }

    /** The settings of a column, which they may call by its name in the file or in the table. */
    ColumnRule rule(String... names) {
        Optional<Integer> always = forColumn("scale.", names).map(SettingValues::parseScale);
        Optional<Integer> ifWhole = forColumn("scale-whole.", names).map(SettingValues::parseScale);
        return new ColumnRule(
                forColumn("type.", names).map(ColumnType::parse).orElse(null),
                always.or(() -> ifWhole).orElse(0),
                always.isEmpty(),
                forColumn("null.", names).map(String::strip).orElse(null),
                get("keep-spaces", SettingValues::list).orElse(List.of()).stream()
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
}
