package io.ticklake.importer.internal.detect;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.BarMapping;
import io.ticklake.importer.internal.mapping.ColumnMapping;
import io.ticklake.importer.internal.mapping.FieldMapping;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.LineOrder;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.TableFacts;
import io.ticklake.internal.filter.FilterTree;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maps one source onto a table that exists. It refuses one with a column that the table lacks, or without one that it
 * needs.
 */
public final class Detector {
    private final FieldRoles roles;
    private final OtherColumns others;
    private final ComputedColumns computed;
    private final Sample sample;
    private final TableSpec table;
    private final Map<String, ColumnMapping> byTarget = new LinkedHashMap<>();

    private Detector(Sample sample, TableSpec table) {
        this.roles = new FieldRoles(sample, table, true);
        this.others = new OtherColumns(roles);
        this.computed = new ComputedColumns(roles, others, List.of(sample.rows), table.schema());
        this.sample = sample;
        this.table = table;
    }

    public static FieldMapping detect(Sample sample, TableSpec table) {
        return new Detector(sample, table).mapping();
    }

    /**
     * The values that all of a source's rows get from outside its bytes: a symbol or a date from its name or from an option,
     * and the values in its folders' names. Empty if there are none. Receipts store a hash of this text.
     */
    public static String addedValues(Sample sample, FieldMapping mapping) {
        boolean fixedDate =
                mapping.rules().dateApart() && mapping.time().fields().date() == TimeFields.NONE;
        Map<String, String> inPath = PathFields.valuesIn(sample.path, sample.settings);
        inPath.keySet().removeIf(name -> {
            int field = sample.names.indexOf(name);
            return field < 0 || !sample.fields.get(field).partition() || field == mapping.partitionDate();
        });
        return (mapping.symbol() instanceof SymbolMapping.Constant constant ? "symbol=" + constant.symbol() : "")
                + (fixedDate ? "|date=" + mapping.time().fixedDate() : "")
                + (inPath.isEmpty() ? "" : "|" + inPath);
    }

    /** The columns that a source brings or computes and the table lacks, with the types that its first pieces suggest. */
    public static List<Column> missingColumns(Sample sample, List<RawRows> pieces, TableSpec table) {
        FieldRoles roles = new FieldRoles(sample, table, true);
        OtherColumns others = new OtherColumns(roles);
        ColumnTypes types = new ColumnTypes(roles, others.mark, pieces);
        ComputedColumns computed = new ComputedColumns(roles, others, pieces, table.schema());
        Stream<Column> brought = others.all.stream()
                .filter(other -> other.kept() && Names.indexOf(table.schema().names(), other.name()) < 0)
                .filter(other -> !computed.replaces(other))
                .map(other -> Column.optional(other.name(), types.of(other)));
        return Stream.concat(
                        brought,
                        computed.schema().columns().stream().skip(table.schema().size()))
                .toList();
    }

    private FieldMapping mapping() {
        if (TableFacts.looksAhead(sample.source.properties()) && !table.looksAhead()) {
            throw new InvalidInputException(
                    "it looks ahead and the table does not say so, so a backtest of it would see"
                            + " the future; import it into a new table, before any other file");
        }
        Filter where = sample.settings.get(Setting.WHERE).orElse(Filter.all());
        String[] tested = FilterTree.expressionOf(where).columns().toArray(String[]::new);
        for (OtherColumns.FileColumn other : others.all) {
            int index = Names.indexOf(table.schema().names(), other.name());
            Column input = computed.inputs.get(other);
            if (other.kept() && (index >= 0 || !other.optional()) && !computed.replaces(other)) {
                add(other, columnFor(other, index));
            } else if (input != null) {
                add(other, input);
            } else if (index < 0 && Arrays.stream(tested).anyMatch(other.name()::equalsIgnoreCase)) {
                add(
                        other,
                        Column.optional(
                                other.name(), new ColumnTypes(roles, others.mark, List.of(sample.rows)).of(other)));
            }
        }
        if (computed.schema().size() > table.schema().size()) {
            throw new InvalidInputException("the table has no column for '"
                    + computed.schema().column(table.schema().size()).name() + "', which " + Setting.WITH
                    + " computes; give --add-columns to add it");
        }
        String flag = table.tradeFlagColumn();
        if (flag != null && !others.noTrade().isEmpty()) {
            byTarget.putIfAbsent(flag, new ColumnMapping.Flag(table.schema().column(flag), others.noTrade()));
        }
        new SeriesColumns(sample, others).requireFits(table);
        BookColumns book = new BookColumns(roles, others);
        book.requireFits(table);
        BarMapping bars = bars();
        for (String name : roles.otherTableColumns) {
            if (!byTarget.containsKey(name)
                    && !computed.computes(name)
                    && (bars == null || !name.equalsIgnoreCase(BarColumns.END))) {
                requireMayBeAbsent(table.schema().column(name), tested);
            }
        }
        Optional<LineOrder> given = sample.settings.get(Setting.ORDER);
        LineOrder order = (given.isPresent() ? given : TieOrderDetector.shownBy(roles, others)).orElse(null);
        requireSameAsInTable(Setting.SEQUENCE, table.sequenceColumn());
        requireSameAsInTable(Setting.PRICE_COLUMN, table.priceColumn());
        requireSameAsInTable(Setting.SIZE_COLUMN, table.sizeColumn());
        return new FieldMapping(
                sample.fields,
                roles.time,
                roles.timeDetector.rulesOf(roles.time, order),
                roles.symbol,
                List.copyOf(byTarget.values()),
                List.copyOf(computed.computations),
                bars,
                others.partitionDate,
                others.mark,
                roles.escaped,
                where,
                book.orderedBy(table));
    }

    private @Nullable BarMapping bars() {
        Optional<Boolean> asked = sample.settings.ownOnly().get(Setting.BARS).map(Optional::isPresent);
        if (asked.isPresent() && asked.get() != table.holdsBars()) {
            throw new InvalidInputException("the table holds " + (table.holdsBars() ? "bars" : "ticks")
                    + ", and --bars can change that only for a new table");
        }
        return table.holdsBars() && roles.barDetector.endField() < 0 ? roles.barDetector.mapping() : null;
    }

    private Column columnFor(OtherColumns.FileColumn other, int index) {
        List<String> names = table.schema().names();
        if (index < 0
                || byTarget.containsKey(names.get(index))
                || List.of(table.timeColumn(), table.symbolColumn()).contains(names.get(index))) {
            throw new InvalidInputException("the table has no column for '" + other.name() + "', only "
                    + String.join(", ", names) + "; give --add-columns to add it, "
                    + Setting.RENAME.with(sample.names.get(other.field()) + "=COL")
                    + " if it is one of those, or leave it out with --columns");
        }
        return table.schema().column(index);
    }

    private void add(OtherColumns.FileColumn other, Column column) {
        Field stored = sample.fields.get(other.field());
        ColumnType type = column.type();
        if (sample.settings
                .ownOnly()
                .get(Setting.TYPE, stored.name(), other.name())
                .filter(own -> !own.equals(type))
                .isPresent()) {
            throw new InvalidInputException("column '" + column.name() + "' is " + type
                    + " in the table; --type can change that only for a new table");
        } else if ((other.rule().decimals() != 0 || other.rule().fixedPoint() != null) && !type.isNumeric()) {
            throw new InvalidInputException("column '" + column.name() + "' is " + type + ", which cannot be scaled");
        }
        boolean spelledOtherwise = stored.wallClock() || !type.equals(stored.type());
        byTarget.put(
                column.name(),
                (type.isTimestamp() || type.equals(ColumnType.DATE)) && spelledOtherwise
                        ? new ColumnMapping.Time(
                                column,
                                roles.timeDetector.otherTime(other.field(), roles.time, type),
                                other.rule().placeholders())
                        : new ColumnMapping.Copy(column, other.field(), other.rule(), other.nullWhen()));
    }

    private void requireMayBeAbsent(Column column, String[] tested) {
        String need = null;
        if (table.key() != null && table.key().columns().contains(column.name())) {
            // With null there in every row, all ticks of one time and symbol would count as one.
            need = "is part of the table's key";
        } else if (!column.nullable()) {
            need = "the table must have";
        } else if (Arrays.stream(tested).anyMatch(column.name()::equalsIgnoreCase)) {
            need = "the filter tests";
        }
        if (need != null) {
            throw new InvalidInputException("it brings no column '" + column.name() + "', which " + need
                    + "; if it has another name there, give " + Setting.RENAME.with("COL=" + column.name()));
        }
    }

    private void requireSameAsInTable(Setting<List<List<String>>> role, @Nullable String column) {
        if (sample.settings.isOwn(role)) {
            String name = computed.namedBy(role)
                    .orElseGet(() -> others.namedBy(role).orElseThrow().name());
            if (!name.equalsIgnoreCase(column)) {
                throw new InvalidInputException("'" + name + "' is not the table's "
                        + role.name().replace("-column", "") + " column, which is set when the table is made");
            }
        }
    }
}
