package io.ticklake.importer.internal.detect;

import io.ticklake.TableSpec;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Which fields of one source are its time and its symbol, and whether its rows are bars. Immutable. */
final class FieldRoles {
    private static final Pattern EXPORTED_TIME = Pattern.compile("[-\\d]{10}T[:\\d]{8}\\.(\\d{6}|\\d{9})Z");

    final Sample sample;
    final TableSpec table;
    final boolean tableExists;

    /** The table's columns beside its time and symbol; none if it is yet to be made. */
    final List<String> otherTableColumns;

    final TimeDetector timeDetector;
    final TimeMapping time;
    final SymbolMapping symbol;

    /** Whether the symbol is a guess from the file's name. */
    final boolean symbolGuessed;

    final BarDetector barDetector;
    final boolean bars;

    /** Whether text has an apostrophe before what a spreadsheet would run. */
    final boolean escaped;

    /** Of a table that is yet to be made, only the session, the partitioning and the names of the two roles count. */
    FieldRoles(Sample sample, TableSpec table, boolean tableExists) {
        this.sample = sample;
        this.table = table;
        this.tableExists = tableExists;
        this.otherTableColumns = table.schema().names().stream()
                .filter(name -> tableExists && !name.equals(table.timeColumn()) && !name.equals(table.symbolColumn()))
                .toList();
        IntPredicate eligible = field -> Names.indexOf(otherTableColumns, sample.names.get(field)) < 0;
        this.timeDetector = new TimeDetector(sample, table, eligible);
        this.time = timeDetector.tickTime();
        SymbolDetector symbols = new SymbolDetector(sample, eligible);
        Optional<SymbolMapping> stated = symbols.inFileOrSettings(table.symbolColumn());
        this.symbol = stated.orElseGet(() -> symbols.inFileName(time));
        this.symbolGuessed = stated.isEmpty();
        this.barDetector = new BarDetector(sample, timeDetector, time, symbol);
        this.bars = tableExists ? table.holdsBars() : barDetector.findsBars();
        this.escaped = sample.settings
                .get(Setting.APOSTROPHES)
                .map(Setting.Apostrophes.DROP::equals)
                .orElseGet(this::isCsvExport);
    }

    /** Whether TickLake wrote the file. In any other, a leading apostrophe is part of the text. */
    private boolean isCsvExport() {
        return sample.rows.isDelimitedText()
                && sample.names.contains(table.symbolColumn())
                && sample.names.get(time.field()).equals(table.timeColumn())
                && sample.mostlyMatches(time.field(), EXPORTED_TIME);
    }
}
