package io.ticklake.importer.internal.setting;

import io.ticklake.BookEvents.Role;
import io.ticklake.Filter;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.Source;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings that hold for one file. The user's own override those of the preset, which may be the mapping that the table
 * remembers. A preset covers several kinds of file, so it may speak of columns that this one lacks; the user's own settings
 * may not.
 */
public final class Settings {
    private static final Pattern CELL_BREAK = Pattern.compile("[,;|\t]");

    private final Preset preset;
    private final Map<String, String> own;
    private final Map<String, String> presets;
    private final Map<String, String> all;
    private final Map<String, String> formulas;

    public Settings(Preset preset, Map<String, String> own, String path) {
        this(preset, own, preset.valuesFor(path, List.of()));
    }

    private Settings(Preset preset, Map<String, String> own, Map<String, String> presets) {
        this.preset = preset;
        this.own = own;
        this.presets = presets;
        this.all = new LinkedHashMap<>(presets);
        this.formulas = Formulas.merged(all, own);
        // The user's come last, so that they win among patterns for one column.
        all.keySet().removeAll(own.keySet());
        all.putAll(own);
    }

    /**
     * The settings once the file is open: with the lines for its columns, and with what its format implies. A vendor's own
     * format comes decoded, so that vendor's scales and placeholders for text do not apply again.
     */
    public Settings of(Source source, String path) {
        List<String> columns = source.fields().stream().map(Field::name).toList();
        Preset vendor = source.vendor().map(Preset::builtIn).orElse(Preset.NONE);
        Preset chosen = preset.text().isEmpty() ? vendor : preset;
        Map<String, String> values = chosen.valuesFor(path, columns);
        vendor.valuesFor(path, columns).forEach((key, value) -> {
            if (Setting.of(key) == Setting.SCALE_WHOLE || Setting.of(key) == Setting.NULL) {
                values.remove(key, value);
            }
        });
        Map<String, String> stated = new LinkedHashMap<>(own);
        source.barLength().ifPresent(length -> {
            if (isRemembered(Setting.BARS)
                    && get(Setting.BARS)
                            .filter(Setting.BARS.parse(length)::equals)
                            .isEmpty()) {
                throw new InvalidInputException("its bars last " + length + ", where bars of "
                        + text(Setting.BARS).orElseThrow() + " were expected; give " + Setting.BARS.with(length)
                        + " to mix them");
            }
            stated.putIfAbsent(Setting.BARS.name(), length);
        });
        return new Settings(chosen, stated, values);
    }

    public <T> Optional<T> get(Setting<T> setting) {
        String text = all.get(setting.name());
        return text == null ? Optional.empty() : Optional.of(setting.parse(text));
    }

    /** The values of a setting that is a list; none if it is not given. */
    public <T> List<T> list(Setting<List<T>> setting) {
        return get(setting).orElse(List.of());
    }

    /** A setting as it was given. */
    public Optional<String> text(Setting<?> setting) {
        return Optional.ofNullable(all.get(setting.name()));
    }

    /** A column's setting, which may call it by any of these names. */
    public <T> Optional<T> get(Setting<T> setting, String... column) {
        return last(List.of(setting), column).map(found -> setting.parse(found.getValue()));
    }

    /** Of settings that exclude each other, the one that was given last for a column, with its text. */
    public <T> Optional<Map.Entry<Setting<T>, String>> last(List<Setting<T>> rivals, String... column) {
        Map.Entry<Setting<T>, String> last = null;
        for (Map.Entry<String, String> entry : all.entrySet()) {
            for (Setting<T> setting : rivals) {
                String pattern = setting.columnIn(entry.getKey());
                if (pattern != null && Names.matches(pattern, column)) {
                    last = Map.entry(setting, entry.getValue());
                }
            }
        }
        return Optional.ofNullable(last);
    }

    public boolean isOwn(Setting<?> setting) {
        return own.containsKey(setting.name());
    }

    /** Whether a setting comes from the mapping that the table remembers. */
    public boolean isRemembered(Setting<?> setting) {
        return preset.isRemembered() && !isOwn(setting) && all.containsKey(setting.name());
    }

    /** The user's own settings alone. */
    public Settings ownOnly() {
        return new Settings(Preset.NONE, own, "");
    }

    /** The preset or the remembered mapping alone. */
    public Settings presetOnly() {
        return new Settings(preset, Map.of(), presets);
    }

    /** The expression for each role of an order book; none if the rows are not its events. */
    public Map<Role, String> book() {
        Map<Role, String> expressions = new EnumMap<>(Role.class);
        (text(Setting.NO_BOOK).isPresent() ? own : all).forEach((key, value) -> {
            String role = Setting.BOOK.columnIn(key);
            if (role != null) {
                expressions.put(Role.parse(role), value);
            }
        });
        return expressions;
    }

    public Preset preset() {
        return preset;
    }

    /** The user's own settings, by their keys. */
    public Map<String, String> own() {
        return own;
    }

    /** The expression of each computed column, in the order in which they are computed. */
    public Map<String, String> formulas() {
        return formulas;
    }

    /** The file's columns that the user's own settings name, apart from the time and the symbol. */
    public List<String> ownColumnPatterns() {
        Settings users = ownOnly();
        List<String> patterns = new ArrayList<>();
        List<String> perhapsComputed = new ArrayList<>(users.list(Setting.COLUMNS));
        for (String key : own.keySet()) {
            Setting<?> setting = Setting.of(key);
            String column = setting.columnIn(key);
            if (column != null && setting != Setting.WITH && setting != Setting.BOOK) {
                (setting == Setting.TYPE ? perhapsComputed : patterns).add(column);
            }
        }
        users.text(Setting.PRICE_COLUMN).ifPresent(perhapsComputed::add);
        users.text(Setting.SIZE_COLUMN).ifPresent(perhapsComputed::add);
        perhapsComputed.removeIf(
                pattern -> Names.matches(pattern, formulas.keySet().toArray(String[]::new)));
        patterns.addAll(perhapsComputed);
        patterns.addAll(users.list(Setting.SERIES));
        users.text(Setting.SEQUENCE).ifPresent(patterns::add);
        return patterns;
    }

    /** Whether a column, under any of these names, is wanted in the table. */
    public boolean keeps(String... column) {
        return text(Setting.COLUMNS).isEmpty()
                || list(Setting.COLUMNS).stream().anyMatch(pattern -> Names.matches(pattern, column));
    }

    /** What the first name pattern that matches finds in a path. */
    public Optional<NamePattern.Match> named(String path) {
        for (NamePattern pattern : list(Setting.NAME_PATTERN)) {
            NamePattern.Match match = pattern.match(path);
            if (match != null) {
                return Optional.of(match);
            }
        }
        return Optional.empty();
    }

    /** The filter that rows must pass, or null if all do. */
    public @Nullable Filter where() {
        Filter where = get(Setting.WHERE).orElse(null);
        return where == null || where.equals(Filter.all()) ? null : where;
    }

    /** Which of a file's tables is read, where it has several: its key, or the cells of its records' prefix. */
    public List<String> part() {
        List<String> part = new ArrayList<>();
        Optional<String> key = text(Setting.KEY);
        Optional<String> prefix = text(Setting.RECORDS);
        if (key.isPresent()) {
            part.add(key.get().replaceAll("^/+|/+$", ""));
        }
        if (prefix.isPresent()) {
            CELL_BREAK
                    .splitAsStream(prefix.get())
                    .forEach(cell -> part.add(cell.strip().toLowerCase(Locale.ROOT)));
        }
        return part;
    }
}
