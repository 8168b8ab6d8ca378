package io.ticklake.txlog.internal.codec;

import io.ticklake.BookEvents;
import io.ticklake.Schema;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.PhysicalNames;
import io.ticklake.internal.TableFacts;
import io.ticklake.txlog.internal.action.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The {@code ticklake.*} properties that name columns hold their physical names. Other engines leave those properties alone, so
 * a column that one of them renames keeps its role, and a new column with the name of a dropped one does not get it.
 */
final class ColumnRoles {
    static final String KEY_COLUMNS = "ticklake.keyColumns";

    private static final Pattern NAMES_A_COLUMN = Pattern.compile("ticklake\\.[a-zA-Z]+Column(\\.\\d+)?");
    private static final String BOOK = "ticklake.book.";

    private ColumnRoles() {}

    /** A table's properties, with the columns' present names and without what their renaming has made untrue. */
    static Map<String, String> asNamedNow(Map<String, String> stored, DeltaSchema schema) {
        PhysicalNames names = schema.names();
        Map<String, String> properties = new HashMap<>(stored);
        if (names.isMapped()) {
            Map<String, String> present = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            names.fields().forEach((column, field) -> present.put(field.name(), column));
            UnaryOperator<String> rename = name -> present.getOrDefault(name, name + " (dropped)");
            properties.replaceAll((key, value) -> key.equals(KEY_COLUMNS)
                    ? Json.print(Json.parseStrings(value).stream().map(rename).toList())
                    : NAMES_A_COLUMN.matcher(key).matches() ? rename.apply(value) : value);
            BookEvents book = TableFacts.fromProperties(stored)
                    .map(facts -> facts.meanings().book())
                    .orElse(null);
            if (book != null && !book.columns().stream().allMatch(name -> name.equalsIgnoreCase(present.get(name)))) {
                properties.keySet().removeIf(key -> key.startsWith(BOOK));
            }
        }
        if (hasLostEndOfBars(stored, schema)) {
            // Such bars could only replay at their start.
            properties.putAll(Map.of(TableFacts.BARS, "false", TableFacts.LOOKS_AHEAD, "true"));
        }
        return properties;
    }

    /** The properties of a table's facts, with the columns' physical names. */
    static Map<String, String> asStored(Map<String, String> facts, PhysicalNames names) {
        Map<String, String> properties = new HashMap<>(facts);
        properties.replaceAll((key, value) -> NAMES_A_COLUMN.matcher(key).matches() ? names.of(value) : value);
        return properties;
    }

    private static boolean hasLostEndOfBars(Map<String, String> stored, DeltaSchema schema) {
        Schema columns = schema.flat();
        PhysicalNames names = schema.names();
        boolean madeAsBars = stored.containsKey(TableFacts.BARS)
                ? Boolean.parseBoolean(stored.get(TableFacts.BARS))
                : names.isMapped()
                        && BarColumns.areBarsInFormatOne(new Schema(
                                columns.columns().stream().map(names::of).toList()));
        return madeAsBars
                && !(BarColumns.hasEnd(columns)
                        && names.of(columns.column(BarColumns.END).name()).equalsIgnoreCase(BarColumns.END));
    }
}
