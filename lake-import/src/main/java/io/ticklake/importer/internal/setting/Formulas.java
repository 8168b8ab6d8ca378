package io.ticklake.importer.internal.setting;

import io.ticklake.error.InvalidInputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The entries of {@link Setting#WITH}. Unlike other settings, they name one column exactly, and their order matters. */
final class Formulas {
    private Formulas() {}

    /**
     * Each computed column's expression, in the order in which they run. The user's own take the places of the preset's
     * for the same columns, since later ones may use them, and among themselves keep the order in which they were given.
     */
    static Map<String, String> merged(Map<String, String> presets, Map<String, String> own) {
        List<Map.Entry<String, String>> given = in(own);
        Set<String> overridden = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        given.forEach(formula -> overridden.add(formula.getKey()));
        Iterator<Map.Entry<String, String>> next = given.iterator();
        Map<String, String> merged = new LinkedHashMap<>();
        for (Map.Entry<String, String> preset : in(presets)) {
            Map.Entry<String, String> formula = overridden.contains(preset.getKey()) ? next.next() : preset;
            merged.put(formula.getKey(), formula.getValue());
        }
        next.forEachRemaining(formula -> merged.put(formula.getKey(), formula.getValue()));
        return merged;
    }

    /** One entry for each column: the last, whatever its letter case. */
    private static List<Map.Entry<String, String>> in(Map<String, String> settings) {
        List<Map.Entry<String, String>> formulas = new ArrayList<>();
        settings.forEach((key, text) -> {
            String column = Setting.WITH.columnIn(key);
            if (column == null) {
                return;
            } else if (column.isBlank() || column.contains("=") || column.contains("|")) {
                throw new InvalidInputException(
                        "'" + column + "' cannot name a column of " + Setting.WITH + ": it is blank, or has = or |");
            }
            formulas.removeIf(earlier -> earlier.getKey().equalsIgnoreCase(column.strip()));
            formulas.add(Map.entry(column.strip(), text));
        });
        return formulas;
    }
}
