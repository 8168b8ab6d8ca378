package io.ticklake.importer.internal.detect;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.detect.OtherColumns.FileColumn;
import io.ticklake.importer.internal.mapping.Computation;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.expr.Formula;
import io.ticklake.internal.expr.Scope;
import io.ticklake.internal.filter.FilterParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The columns of {@code --with}, bound to what one source brings. */
final class ComputedColumns {
    /** The file's columns that are converted only to be computed from, each with the type in which it is read. */
    final Map<FileColumn, Column> inputs = new LinkedHashMap<>();

    /** In order. A target that the table lacks has the type that it should get. */
    final List<Computation> computations = new ArrayList<>();

    private final FieldRoles roles;
    private final OtherColumns others;
    private final Schema known;
    private final Settings settings;
    private final Map<String, String> formulas;
    private final Set<String> computed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> read = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /**
     * Refuses a formula that does not fit.
     *
     * @param known the table's columns; of a table that is yet to be made, those that the file gives it
     */
    ComputedColumns(FieldRoles roles, OtherColumns others, List<RawRows> pieces, Schema known) {
        this.roles = roles;
        this.others = others;
        this.known = known;
        this.settings = roles.sample.settings;
        this.formulas = settings.formulas();
        if (formulas.isEmpty()) {
            return;
        }
        computed.addAll(formulas.keySet());
        formulas.values()
                .forEach(text -> FilterParser.parseFormula(text).columns().forEach(read::add));
        ColumnTypes types = new ColumnTypes(roles, others.mark, pieces);
        try {
            bind(types, true);
        } catch (InvalidInputException notInTheTablesTypes) {
            bind(types, false);
        }
    }

    boolean computes(String column) {
        return computed.contains(column);
    }

    /** Whether a file's column has the name of a computed one, and so is not stored as it is. */
    boolean replaces(FileColumn column) {
        return computes(nameOf(column));
    }

    /** The computed column that the user gives a role, such as the price of bars. */
    Optional<String> namedBy(Setting<?> role) {
        return settings.text(role)
                .flatMap(pattern -> computations.stream()
                        .map(computation -> computation.target().name())
                        .filter(name -> Names.matches(pattern, name))
                        .findFirst());
    }

    /** The known columns with the computed ones, each in the place of the one that it replaces or else at the end. */
    Schema schema() {
        Map<String, Column> columns = new LinkedHashMap<>();
        known.columns().forEach(column -> put(columns, column));
        computations.forEach(computation -> put(columns, computation.target()));
        return new Schema(List.copyOf(columns.values()));
    }

    private void bind(ColumnTypes types, boolean inTablesTypes) {
        inputs.clear();
        computations.clear();
        TableSpec table = roles.table;
        Map<String, Column> visible = new LinkedHashMap<>();
        ownColumns().forEach(name -> known.find(name).ifPresent(index -> put(visible, known.column(index))));
        for (FileColumn other : others.all) {
            String name = nameOf(other);
            Optional<Column> stored =
                    known.find(name).stream().mapToObj(known::column).findFirst();
            if (stored.isPresent() && !computes(name)) {
                stored.filter(column -> other.kept()).ifPresent(column -> put(visible, column));
            } else if (read.contains(name)) {
                Column input = Column.optional(name, inputType(other, types, stored, inTablesTypes));
                inputs.put(other, input);
                put(visible, input);
            } else {
                // Only so that an error can list its name.
                put(visible, Column.optional(name, ColumnType.STRING));
            }
        }
        formulas.forEach((name, text) -> {
            Scope scope = new Scope(
                    new Schema(List.copyOf(visible.values())), known.column(table.timeColumn()), table.session());
            Formula formula = bindOne(name, text, scope);
            computations.add(new Computation(target(name, formula), formula));
            put(visible, computations.get(computations.size() - 1).target());
        });
    }

    /** The columns that place a row in the replay. */
    private List<String> ownColumns() {
        TableSpec table = roles.table;
        return roles.bars
                ? List.of(table.timeColumn(), table.symbolColumn(), BarColumns.END)
                : List.of(table.timeColumn(), table.symbolColumn());
    }

    private String nameOf(FileColumn column) {
        int index = Names.indexOf(known.names(), column.name());
        return index < 0 ? column.name() : known.column(index).name();
    }

    /**
     * The table has the type of the result, which need not be that of the input. It is preferred where it takes all that
     * the first rows suggest, since later rows may need it: whole numbers may go on with fractions, and digits with text.
     */
    private ColumnType inputType(FileColumn column, ColumnTypes types, Optional<Column> stored, boolean inTablesTypes) {
        ColumnType suggested = types.of(column);
        ColumnType inTable = stored.map(Column::type).orElse(suggested);
        boolean guessed =
                column.type() == null && roles.sample.fields.get(column.field()).type() == null;
        boolean takesAll = types.hasNoValues(column)
                || (guessed
                        && suggested.isInteger()
                        && List.of(ColumnType.DOUBLE, ColumnType.STRING).contains(inTable));
        return !roles.tableExists || (inTablesTypes && takesAll) ? inTable : suggested;
    }

    private Formula bindOne(String name, String text, Scope scope) {
        String option = Setting.WITH.with(name + "=" + text);
        if (name.equalsIgnoreCase(TableSpec.DATE) || ownColumns().stream().anyMatch(name::equalsIgnoreCase)) {
            throw new InvalidInputException(
                    option + " cannot replace '" + name + "', which the table fills itself; choose another name");
        }
        try {
            Formula formula = Formula.bind(text, scope);
            formula.requireStateless("An import");
            return formula;
        } catch (InvalidInputException e) {
            throw new InvalidInputException(option + ": " + e.getMessage(), e);
        }
    }

    private Column target(String name, Formula formula) {
        Optional<Column> stored =
                known.find(name).stream().mapToObj(known::column).findFirst();
        // For a column that the file has, --type says how that is read.
        Optional<ColumnType> given =
                others.all.stream().anyMatch(other -> nameOf(other).equalsIgnoreCase(name))
                        ? Optional.empty()
                        : settings.get(Setting.TYPE, name);
        Column target = roles.tableExists && stored.isPresent()
                ? stored.get()
                : new Column(
                        stored.map(Column::name).orElse(name),
                        given.orElse(formula.type()),
                        stored.map(Column::nullable).orElse(true));
        ColumnType type = target.type();
        ColumnType result = formula.type();
        if (settings.ownOnly().get(Setting.TYPE, name).isPresent()
                && !given.orElse(type).equals(type)) {
            throw new InvalidInputException("column '" + target.name() + "' is " + type + " in the table; "
                    + Setting.TYPE + " can change that only for a new table");
        } else if (!type.equals(result)
                && !(type.isNumeric() && result.isNumeric())
                && !(type.isTimestamp() && result.isTimestamp())) {
            throw new InvalidInputException(Setting.WITH.with(name + "=" + formula) + " gives " + result
                    + ", and the column is " + type + "; convert it with CAST, or say with " + Setting.TYPE
                    + " how the file's columns are read");
        }
        return target;
    }

    private static void put(Map<String, Column> columns, Column column) {
        columns.put(column.name().toLowerCase(Locale.ROOT), column);
    }
}
