package io.ticklake.importer.internal.setting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.UriSecrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Settings as text: {@code name = value} lines and {@code #} comments. Lines below a {@code [pattern]} hold only for files
 * whose names match it, and those below {@code [columns: a, b]} for files with those columns. They override those above; one without a value takes its setting back. {@code scale.bid|ask} is for
 * two columns, and the line {@code preset = NAME} stands for all of a built-in preset.
 *
 * <p>The mapping that a table remembers is such a text too.
 */
public final class Preset {
    public static final Preset NONE = new Preset("", List.of(), false);

    public static final List<String> BUILT_IN = List.of(
            "aemo",
            "binance",
            "bitmex",
            "bybit",
            "databento",
            "histdata",
            "kraken",
            "lean",
            "lobster",
            "metatrader5",
            "nautilus",
            "taq",
            "tardis");
    private static final Map<String, String> ALIASES = Map.of(
            "mt5",
            "metatrader5",
            "metatrader",
            "metatrader5",
            "nysetaq",
            "taq",
            "nyse",
            "taq",
            "nautilustrader",
            "nautilus");
    private static final String INCLUDE = "preset";
    private static final String BY_COLUMNS = "[columns:";
    private static final Section ALL_FILES = new Section(List.of(), List.of());

    private final String text;
    private final List<Entry> entries;
    private final boolean remembered;

    /** The files that have all of these columns and, if there are patterns, match one. */
    private record Section(List<NamePattern> patterns, List<String> columns) {
        static Section parse(String line) {
            return line.startsWith(BY_COLUMNS)
                    ? new Section(
                            List.of(),
                            SettingValues.list(line.substring(BY_COLUMNS.length(), line.length() - 1)
                                    .strip()))
                    : new Section(SettingValues.patterns(line.substring(1, line.length() - 1)), List.of());
        }

        boolean covers(String path, List<String> names) {
            return (patterns.isEmpty() || patterns.stream().anyMatch(pattern -> pattern.match(path) != null))
                    && columns.stream().allMatch(column -> Names.indexOf(names, column) >= 0);
        }
    }

    private record Entry(Section files, String key, String value) {}

    private Preset(String text, List<Entry> entries, boolean remembered) {
        this.text = text;
        this.entries = entries;
        this.remembered = remembered;
    }

    /** A vendor's preset, or {@link #NONE} for the name {@code none}. */
    public static Preset builtIn(String name) {
        UriSecrets.refuseIn(name, "The preset");
        String key = ALIASES.getOrDefault(Names.key(name), Names.key(name));
        if (key.equals("none")) {
            return NONE;
        } else if (!BUILT_IN.contains(key)) {
            throw new InvalidInputException("Unknown preset '" + name + "'; choose one of "
                    + String.join(", ", BUILT_IN) + ", or give the path of your own");
        }
        try (InputStream lines = requireNonNull(Preset.class.getResourceAsStream(key + ".preset"))) {
            return new Preset(line(INCLUDE, key), parse(new String(lines.readAllBytes(), UTF_8), key).entries, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Preset read(Path file) {
        try (InputStream bytes = BOMInputStream.builder()
                .setPath(Locations.requireLocal(file, "A preset"))
                .get()) {
            return parse(
                    UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(bytes.readAllBytes()))
                            .toString(),
                    file.toString());
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read the preset " + file + " as UTF-8 text: " + e, e);
        }
    }

    /** The mapping that a table has stored as {@link #text}. */
    public static Preset remembered(String text) {
        Preset parsed = parse(text, "that the table remembers");
        return new Preset(parsed.text, parsed.entries, true);
    }

    /** This preset with more settings for all files, as a table remembers it. */
    public Preset remembering(Map<String, String> settings) {
        StringBuilder lines = new StringBuilder(text);
        if (text.contains("\n[") || text.startsWith("[")) {
            lines.append("[*]\n");
        }
        settings.forEach((key, value) -> lines.append(line(key.replaceAll("[=|]", "_"), value)));
        return remembered(lines.toString());
    }

    /** Its lines, without comments. */
    public String text() {
        return text;
    }

    public boolean isRemembered() {
        return remembered;
    }

    /** Whether it is another preset with perhaps more settings after it. */
    public boolean buildsOn(Preset other) {
        return !other.text.isEmpty() && text.startsWith(other.text);
    }

    /** A new map of the settings for a file, in the order in which they take effect. */
    Map<String, String> valuesFor(String path, List<String> columns) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (entry.files.covers(path, columns)) {
                values.remove(entry.key);
                values.put(entry.key, entry.value);
            }
        }
        values.values().removeIf(String::isEmpty);
        return values;
    }

    private static String line(String key, String value) {
        String spelled = value.equals("\t") ? "tab" : value.equals(" ") ? "space" : value;
        return key + " = " + spelled + "\n";
    }

    private static Preset parse(String text, String origin) {
        StringBuilder kept = new StringBuilder();
        List<Entry> entries = new ArrayList<>();
        Section files = ALL_FILES;
        List<String> lines = text.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            kept.append(line).append('\n');
            try {
                if (line.startsWith("[") && line.endsWith("]")) {
                    files = Section.parse(line);
                } else {
                    entries.addAll(entriesOf(files, line));
                }
            } catch (InvalidInputException e) {
                throw new InvalidInputException("Preset " + origin + ", line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return new Preset(kept.toString(), entries, false);
    }

    private static List<Entry> entriesOf(Section files, String line) {
        int equals = line.indexOf('=');
        if (equals < 0) {
            throw new InvalidInputException("'" + line + "' is not of the form name = value");
        }
        String key = line.substring(0, equals).strip();
        String value = line.substring(equals + 1).strip();
        if (key.equals(INCLUDE) && files.equals(ALL_FILES)) {
            return builtIn(value).entries;
        }
        Setting<?> setting = Setting.of(key);
        if (!value.isEmpty()) {
            setting.parse(value);
        }
        String columns = setting.columnIn(key);
        return (columns == null
                        ? Stream.of(key)
                        : Arrays.stream(columns.split("\\|", -1)).map(setting::key))
                .map(each -> new Entry(files, each, value))
                .toList();
    }
}
