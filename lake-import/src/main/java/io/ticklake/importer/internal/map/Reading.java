package io.ticklake.importer.internal.map;

import io.ticklake.ColumnType;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.source.Source;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.PartitionColumns;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each field of one source means: its time, its symbol, and the columns that it brings. Immutable. */
public final class Reading {
    /** A field that is neither time nor symbol, under its name in the table. */
    record Other(int field, String name, ColumnRule rule, boolean kept) {}

    final List<Field> fields;
    final Settings settings;
    final DecimalMark mark;
    final DecimalMark timeMark;
    final RawRows sample;
    final TimeColumns time;
    final SymbolColumn symbol;
    final List<Other> others = new ArrayList<>();

    private final @Nullable LocalDate date;
    private final List<String> notes;

    /** The table may be one that is yet to be made: only its partitioning and the names of its two roles matter. */
    public Reading(Source source, String path, Settings settings, TableSpec table) throws IOException {
        this.fields = source.fields();
        this.settings = settings;
        this.sample = source.sample();
        this.notes = new ArrayList<>(source.notes());
        List<String> names = fields.stream().map(Field::name).toList();
        this.time = TimeColumns.find(fields, sample, settings, table.timeColumn(), notes);
        requireNoPartitionDropped(names, path);
        this.symbol = SymbolColumn.find(names, sample, settings, path, table.symbolColumn(), notes);
        this.date = settings.date()
                .or(() -> settings.named(path).map(NamePattern.Match::date))
                .orElseGet(() -> NamePattern.soleDate(path));
        addOthers(names, table);
        Set<Integer> numeric = others.stream()
                .filter(this::mayShowDecimalMark)
                .map(Other::field)
                .collect(Collectors.toSet());
        this.mark = source.decimalMark(numeric::contains);
        this.timeMark = source.decimalMark(field -> field == time.time());
        if (!WholeScale.applies(this)) {
            others.replaceAll(other -> new Other(other.field, other.name, other.rule.withoutWholeScale(), other.kept));
        }
        List<String> known = new ArrayList<>(names);
        known.addAll(List.of(table.timeColumn(), table.symbolColumn()));
        others.forEach(other -> known.add(other.name));
        Stream.of(
                        settings.ownColumnPatterns(),
                        settings.columns().orElse(List.of()),
                        settings.text("sequence").stream().toList())
                .flatMap(List::stream)
                .filter(pattern -> !Settings.covers(pattern, known.toArray(String[]::new)))
                .findFirst()
                .ifPresent(pattern -> {
                    throw unknownColumn("an option", pattern, names);
                });
    }

    /** What was guessed or left out, for the summary. */
    public List<String> notes() {
        return notes;
    }

    /** The symbol and the date that the rows get from outside the file. */
    public String meaning() {
        TimeReader times = newTimeReader(time.format());
        new ColumnReader(this, sample, new Faults()).readTimes(time, times, Vector.of(ColumnType.TIMESTAMP_NS));
        return (symbol.constant() == null ? "" : "symbol=" + symbol.constant())
                + (times.usedFixedDate() ? "|date=" + date : "");
    }

    /** For each column that the file brings, by its name in the table, where it comes from. */
    public Map<String, String> origins(TableSpec table) {
        Map<String, String> origins = new LinkedHashMap<>();
        origins.put(
                table.timeColumn(),
                time.spell(fields, " and ") + (isTyped(time.time()) ? "" : ", as " + time.format()));
        origins.put(
                table.symbolColumn(),
                symbol.field() >= 0 ? fields.get(symbol.field()).name() : "'" + symbol.constant() + "' in every row");
        for (Other other : others) {
            String scaled = other.rule.decimals() == 0 ? "" : " / 1e" + other.rule.decimals();
            String nulls = other.rule.placeholder() == null ? "" : ", with " + other.rule.placeholder() + " as null";
            if (other.kept) {
                origins.put(other.name, fields.get(other.field).name() + scaled + nulls);
            }
        }
        return origins;
    }

    /** The name in the table of the column that the settings make its sequence. */
    Optional<String> sequence() {
        return settings.text("sequence")
                .map(name -> others.stream()
                        .filter(other -> Settings.covers(
                                name, other.name, fields.get(other.field).name()))
                        .findFirst()
                        .orElseThrow(() -> new InvalidInputException(
                                "'" + name + "' is the time or the symbol, so it cannot be the sequence"))
                        .name);
    }

    TimeReader newTimeReader(TimeFormat format) {
        return new TimeReader(format, settings.zone().orElse(ZoneOffset.UTC), date, timeMark);
    }

    /** Whether the file stores a field as a timestamp. */
    boolean isTyped(int field) {
        ColumnType type = fields.get(field).type();
        return type != null && type.isTimestamp();
    }

    static InvalidInputException unknownColumn(String option, String wanted, List<String> names) {
        return new InvalidInputException(
                option + " names '" + wanted + "', but the columns are " + String.join(", ", names));
    }

    /** Conditions such as 12,37 and times have marks of their own. */
    private boolean mayShowDecimalMark(Other other) {
        ColumnType type = other.rule.type();
        return (other.kept || settings.where().isPresent())
                && (type != null ? type.isNumeric() : !Names.isDetail(other.name) && !Names.suggestsTime(other.name));
    }

    /** A folder such as venue=IEX gives a column to the files in it, which they do not hold themselves. */
    private void requireNoPartitionDropped(List<String> names, String path) {
        List<String> folders = List.of(path.split("/", -1));
        // A TickLake table derives the date and the month in its folders' names from the time.
        Set<String> derived = DataFileNames.isOurs(DataFileNames.nameOf(path))
                ? Set.of(TableSpec.DATE, PartitionColumns.MONTH)
                : Set.of();
        for (int i = folders.size() - 2; i >= 0 && folders.get(i).indexOf('=') > 0; i--) {
            String column = folders.get(i).substring(0, folders.get(i).indexOf('='));
            boolean taken = settings.text("name-pattern").orElse("").contains(column + "={");
            if (Names.indexOf(names, column) < 0 && !taken && !derived.contains(column) && settings.keeps(column)) {
                throw new InvalidInputException(
                        "its folder " + folders.get(i) + " holds the column '" + column
                                + "', which the file lacks; for Parquet, run 'ticklake scan FOLDER --out x.parquet' and import "
                                + "that. Or take it with a --name-pattern such as 'symbol={symbol}/*', or leave it out with --columns");
            }
        }
    }

    private void addOthers(List<String> names, TableSpec table) {
        List<String> reserved = new ArrayList<>(List.of(table.timeColumn(), table.symbolColumn(), TableSpec.DATE));
        if (table.partitioning() == Partitioning.MONTH) {
            reserved.add(PartitionColumns.MONTH);
        }
        for (int field = 0; field < names.size(); field++) {
            if (time.has(field) || field == symbol.field()) {
                continue;
            }
            String given = names.get(field);
            String name = Names.apart(names, given);
            if (reserved.stream().anyMatch(given::equalsIgnoreCase)) {
                do {
                    name = "source_" + name;
                } while (names.stream().anyMatch(name::equalsIgnoreCase));
            }
            others.add(new Other(field, name, settings.rule(given, name), settings.keeps(given, name)));
        }
    }
}
