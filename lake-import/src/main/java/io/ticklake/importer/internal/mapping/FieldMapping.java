package io.ticklake.importer.internal.mapping;

import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.EnumNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one source becomes rows of one table. Fields are given by their places in {@code fields}.
 *
 * @param fields those of the file, and then those that its path gives
 * @param columns the table's other columns that the file fills, and then those that only the filter or a
 *     computation needs
 * @param bars how each bar's end is found, or null if the rows are ticks or bring their own
 * @param partitionDate a field that repeats the table's date and is therefore dropped, or {@link TimeFields#NONE}
 * @param escaped whether text has an apostrophe before what a spreadsheet would run
 * @param bookKey the symbol and the other columns that tell order books apart; empty if the order of events is not checked
 */
public record FieldMapping(
        List<Field> fields,
        TimeMapping time,
        TimeRules rules,
        SymbolMapping symbol,
        List<ColumnMapping> columns,
        List<Computation> computations,
        @Nullable BarMapping bars,
        int partitionDate,
        DecimalMark mark,
        boolean escaped,
        Filter where,
        List<String> bookKey) {

    public String nameOf(int field) {
        return fields.get(field).name();
    }

    /** What was decided, as the settings under which detection comes to the same for the next file. */
    public Map<String, String> toSettings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put(Setting.TIME.name(), spell(time.fields().all()));
        if (time.order() != null) {
            settings.put(Setting.DATE_ORDER.name(), EnumNames.spell(time.order()));
        }
        if (time.format() instanceof TimeFormat.ClockDigits) {
            settings.put(Setting.TIME_FORMAT.name(), "clock");
        }
        if (symbol instanceof SymbolMapping.Fields from) {
            settings.put(Setting.SYMBOL_COLUMN.name(), spell(from.fields()));
        }
        if (bars != null) {
            settings.put(Setting.BARS.name(), bars.length().toString());
        }
        return settings;
    }

    /** For each column that the file fills, by its name in the table, where it comes from. */
    public Map<String, String> origins(TableSpec table) {
        Map<String, String> origins = new LinkedHashMap<>();
        origins.put(
                table.timeColumn(),
                names(time.fields().all(), " and ")
                        + (fields.get(time.field()).isTimestamp() ? "" : ", as " + time.format()));
        origins.put(
                table.symbolColumn(),
                symbol instanceof SymbolMapping.Constant constant
                        ? "'" + constant.symbol() + "' in every row"
                        : names(symbol.fields(), " and "));
        if (bars != null) {
            origins.put(BarColumns.END, bars.length() + " after " + table.timeColumn());
        }
        columns.forEach(column -> origins.put(column.target().name(), originOf(column)));
        computations.forEach(computed -> origins.merge(
                computed.target().name(),
                computed.formula().toString(),
                (input, formula) -> formula + ", of " + input));
        return origins;
    }

    private String originOf(ColumnMapping column) {
        if (column instanceof ColumnMapping.Copy copy) {
            ValueRule rule = copy.rule();
            return nameOf(copy.field())
                    + (rule.decimals() == 0 ? "" : " / 1e" + rule.decimals())
                    + (rule.placeholders().isEmpty()
                            ? ""
                            : ", with " + String.join(" and ", rule.placeholders()) + " as null");
        }
        return names(column.fields(), " and ");
    }

    private String names(List<Integer> chosen, String separator) {
        return chosen.stream().map(this::nameOf).collect(Collectors.joining(separator));
    }

    /** Settings ignore punctuation in names, and have their own use for some. */
    private String spell(List<Integer> chosen) {
        return chosen.stream()
                .map(field -> nameOf(field).replaceAll("[,|\\s]", " "))
                .collect(Collectors.joining(","));
    }
}
