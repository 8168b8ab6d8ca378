package io.ticklake.importer.internal.detect;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.internal.TableFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What detection has to go by: a source's fields and first rows, its path, and the settings. It collects the notes. */
public final class Sample {
    private static final int FIRST_VALUES = 50;

    final Source source;
    final List<Field> fields;
    final List<String> names;
    final RawRows rows;
    final String path;
    final Settings settings;

    /** What a TickLake table or export says of itself. */
    final Optional<TableFacts> facts;

    final Set<String> notes;
    private final Map<Integer, List<String>> firstValues = new HashMap<>();

    /** The source must have been given its {@link PathFields}. */
    public Sample(Source source, String path, Settings settings) throws IOException {
        this.source = source;
        this.fields = source.fields();
        this.names = fields.stream().map(Field::name).toList();
        this.rows = source.sample();
        this.path = path;
        this.facts = TableFacts.fromProperties(source.properties());
        this.notes = new LinkedHashSet<>(source.notes());
        Settings ofSource = settings.of(source, path);
        this.settings = settings.preset().isRemembered() && isExport(ofSource) ? ofSource.ownOnly() : ofSource;
    }

    /** What was assumed or left out, for the summary. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    public Source source() {
        return source;
    }

    public boolean hasRows() {
        return rows.size() > 0;
    }

    /** The fields that one of a setting's choices names: the first choice that is all there. */
    List<Integer> chosen(Setting<List<List<String>>> setting, IntPredicate eligible) {
        for (List<String> choice : settings.list(setting)) {
            int whole = Names.indexOf(names, String.join(",", choice));
            List<Integer> found = whole >= 0
                    ? List.of(whole)
                    : choice.stream().map(name -> Names.indexOf(names, name)).toList();
            if (!found.contains(-1)
                    && (settings.isOwn(setting) || found.stream().allMatch(eligible::test))) {
                return found;
            }
        }
        if (settings.isOwn(setting)) {
            throw unknownColumn(setting.toString(), settings.text(setting).orElseThrow());
        }
        return List.of();
    }

    /** Whether the preset or the remembered mapping has a part of its time in this field, whatever the user now says. */
    boolean isRememberedTime(int field) {
        return presetOnly().list(Setting.TIME).stream()
                .flatMap(List::stream)
                .anyMatch(name -> Names.matches(name, names.get(field)));
    }

    /** The preset or the remembered mapping, without the user's own settings. */
    Settings presetOnly() {
        return settings.presetOnly();
    }

    List<Integer> fieldsWhere(IntPredicate test) {
        List<Integer> found = new ArrayList<>();
        for (int field = 0; field < names.size(); field++) {
            if (test.test(field)) {
                found.add(field);
            }
        }
        return found;
    }

    /** The first values of a field that are not null. */
    List<String> firstValues(int field) {
        return firstValues.computeIfAbsent(field, any -> values(field, FIRST_VALUES));
    }

    List<String> values(int field, int limit) {
        List<String> values = new ArrayList<>();
        Cells cells = rows.text(field);
        for (int row = 0; row < rows.size() && values.size() < limit; row++) {
            if (cells.moveTo(row) && !cells.isNullWord()) {
                values.add(cells.toString());
            }
        }
        return values;
    }

    /** For each row, a text that is equal for equal symbols. */
    IntFunction<String> symbolsOf(SymbolMapping symbol) {
        List<Cells> parts = symbol.fields().stream().map(rows::text).toList();
        return row -> {
            StringJoiner joined = new StringJoiner(".");
            for (Cells part : parts) {
                joined.add(part.moveTo(row) ? part.toString() : "");
            }
            return joined.toString();
        };
    }

    /** Whether a field has values, and most are spelled so. A trailer may be among them. */
    boolean mostlyMatches(int field, Pattern spelling) {
        List<String> values = firstValues(field);
        return values.stream().filter(spelling.asMatchPredicate()).count() * 2 > values.size();
    }

    /** Whether the settings forbid assuming the {@code zone} or the {@code symbol}. */
    boolean mustBeGiven(Setting<?> setting) {
        return settings.list(Setting.NEEDS).contains(setting.name());
    }

    String joinNames(List<Integer> chosen, String separator) {
        return chosen.stream().map(names::get).collect(Collectors.joining(separator));
    }

    InvalidInputException unknownColumn(String option, String wanted) {
        return new InvalidInputException(
                option + " names '" + wanted + "', but the columns are " + String.join(", ", names));
    }

    /**
     * Whether the file is an export of the table. It has the table's names and values, so the vendor's mapping must not
     * apply.
     */
    private boolean isExport(Settings given) {
        boolean hasVendorsTime = given.list(Setting.TIME).stream()
                .anyMatch(choice -> choice.stream().allMatch(name -> Names.indexOf(names, name) >= 0));
        return facts.isPresent()
                || (names.containsAll(List.of("ts", "symbol")) && !hasVendorsTime && !given.isOwn(Setting.TIME));
    }
}
