package io.ticklake.importer.internal.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.UriSecrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Settings as a text file: {@code name = value} lines and {@code #} comments. Lines below a {@code [pattern]} hold only
 * for files whose names match it, and override those above.
 */
public final class Preset {
    public static final Preset NONE = new Preset(List.of());
    private static final List<String> BUILT_IN = List.of(
            "aemo",
            "binance",
            "bitmex",
            "databento",
            "histdata",
            "kraken",
            "lean",
            "lobster",
            "metatrader5",
            "taq",
            "tardis");

    private static final Map<String, String> ALIASES =
            Map.of("mt5", "metatrader5", "metatrader", "metatrader5", "nysetaq", "taq", "nyse", "taq");

    private final List<Entry> entries;

    private record Entry(NamePattern files, String name, String value) {}

    private Preset(List<Entry> entries) {
        this.entries = entries;
    }

    public static Preset builtIn(String name) {
        UriSecrets.refuseIn(name, "The preset");
        String key = ALIASES.getOrDefault(Names.key(name), Names.key(name));
        if (!BUILT_IN.contains(key)) {
            throw new InvalidInputException("Unknown preset '" + name + "'; choose one of "
                    + String.join(", ", BUILT_IN) + ", or give the path of your own");
        }
        try (InputStream text = requireNonNull(Preset.class.getResourceAsStream(key + ".preset"))) {
            return parse(new String(text.readAllBytes(), UTF_8), key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Preset read(Path file) {
        try {
            return parse(Files.readString(Locations.requireLocal(file, "A preset")), file.toString());
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read the preset " + file + " as UTF-8 text: " + e, e);
        }
    }

    public Map<String, String> valuesFor(String fileName) {
        Map<String, String> values = new LinkedHashMap<>();
        entries.stream()
                .filter(entry -> entry.files.match(fileName) != null)
                .forEach(entry -> values.put(entry.name, entry.value));
        return values;
    }

    private static Preset parse(String text, String origin) {
        List<Entry> entries = new ArrayList<>();
        NamePattern files = new NamePattern("*");
        List<String> lines =
                text.replace("\uFEFF", "").lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            try {
                if (line.startsWith("[") && line.endsWith("]")) {
                    files = new NamePattern(line.substring(1, line.length() - 1));
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    entries.add(entry(files, line));
                }
            } catch (InvalidInputException e) {
                throw new InvalidInputException("Preset " + origin + ", line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return new Preset(entries);
    }

    private static Entry entry(NamePattern files, String line) {
        int equals = line.indexOf('=');
        if (equals < 0) {
            throw new InvalidInputException("'" + line + "' is not of the form name = value");
        }
        Entry entry = new Entry(
                files,
                line.substring(0, equals).strip(),
                line.substring(equals + 1).strip());
        SettingValues.check(entry.name, entry.value);
        return entry;
    }
}
