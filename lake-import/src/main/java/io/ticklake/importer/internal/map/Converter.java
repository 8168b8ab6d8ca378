package io.ticklake.importer.internal.map;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns the pieces of one source into batches of one table. Pieces may be converted side by side. */
public final class Converter {
    private static final ColumnRule AS_IT_IS = new ColumnRule(null, 0, false, null, false);

    /**
     * A converted piece.
     *
     * @param goodRows the rows that were read without fault, whether or not the filter then kept them
     */
    public record Converted(Batch batch, int goodRows, List<BadRow> badRows, Set<String> notes) {}

    private final Reading reading;
    private final TableSpec table;
    /** The table's columns, then those that only the filter needs. */
    private final Schema working;

    private final Map<String, Reading.Other> sources = new HashMap<>();
    private final Map<Integer, TimeFormat> otherTimeFormats = new HashMap<>();
    private final Predicate filter;

    /** Refuses a file that has a column which the table lacks, or lacks one that the table needs. */
    public Converter(Reading reading, TableSpec table) {
        this.reading = reading;
        this.table = table;
        List<Column> columns = new ArrayList<>(table.schema().columns());
        for (Reading.Other other : reading.others) {
            if (other.kept()) {
                sources.put(columnFor(other).name(), other);
            } else if (reading.settings.where().isPresent()
                    && table.schema().find(other.name()).isEmpty()) {
                columns.add(Column.optional(other.name(), Inference.typeOf(reading, other)));
                sources.put(other.name(), other);
            }
        }
        this.filter = Binder.bind(reading.settings.where().orElse(Filter.all()), table.schema(new Schema(columns)));
        List<Column> tested = filter.columns().toList();
        columns.subList(table.schema().size(), columns.size()).retainAll(tested);
        this.working = new Schema(columns);
        columns.forEach(column -> check(column, tested));
        reading.sequence()
                .filter(name -> !name.equalsIgnoreCase(table.sequenceColumn()))
                .ifPresent(name -> {
                    throw new InvalidInputException(
                            "'" + name + "' is not the table's sequence column, which is set when the table is made");
                });
    }

    public Converted convert(RawRows rows) {
        Faults faults = new Faults();
        rows.misshapen().forEach((row, problem) -> faults.add(row, "", problem));
        ColumnReader reader = new ColumnReader(reading, rows, faults);
        Set<String> notes = new LinkedHashSet<>();
        Batch batch = new Batch(working);
        batch.reserve(rows.size());
        for (int index = 0; index < working.size(); index++) {
            fill(working.column(index), batch.vector(index), reader, rows.size(), notes);
        }
        if (faults.isEmpty() && filter.isConstant(true)) {
            return new Converted(batch, rows.size(), List.of(), notes);
        }
        RowFilter selection = new RowFilter();
        int matches = selection.select(filter, batch);
        int[] kept = Arrays.stream(selection.selected(), 0, matches)
                .filter(row -> !faults.has(row))
                .toArray();
        Batch result = new Batch(table.schema());
        result.gather(batch, kept, 0, kept.length);
        return new Converted(result, rows.size() - faults.count(), faults.badRows(reading, rows), notes);
    }

    private void fill(Column column, Vector target, ColumnReader reader, int rows, Set<String> notes) {
        Reading.Other other = sources.get(column.name());
        if (column.name().equals(table.timeColumn())) {
            fillTimes(reading.time, target, reader, notes);
            reader.require(reading.time.time(), target, false);
        } else if (column.name().equals(table.symbolColumn()) && reading.symbol.constant() != null) {
            ((BytesVector) target).add(Values.utf8(reading.symbol.constant()));
            // Every new slot holds 0, the id of that one entry.
            target.truncate(0);
            target.extend(rows);
        } else if (column.name().equals(table.symbolColumn())) {
            reader.read(reading.symbol.field(), AS_IT_IS, target);
            reader.require(reading.symbol.field(), target, true);
        } else if (other == null) {
            IntStream.range(0, rows).forEach(row -> target.addNull());
        } else {
            TimeFormat format = otherTimeFormats.get(other.field());
            if (format != null) {
                fillTimes(new TimeColumns(-1, other.field(), -1, format), target, reader, notes);
            } else {
                reader.read(other.field(), other.rule(), target);
            }
            if (!column.nullable()) {
                reader.require(other.field(), target, false);
            }
        }
    }

    private void fillTimes(TimeColumns columns, Vector target, ColumnReader reader, Set<String> notes) {
        TimeReader times = reading.newTimeReader(columns.format());
        reader.readTimes(columns, times, target);
        if (times.usedZone()) {
            notes.add("Times without a zone were read as "
                    + reading.settings.zone().map(ZoneId::getId).orElse("UTC; --zone gives another"));
        }
        if (times.metClockChange()) {
            notes.add("Some local times fell in a clock change: a repeated one counts at its first occurrence, and a "
                    + "skipped one moves later by the length of the gap");
        }
        if (times.usedFixedDate() && reading.settings.date().isEmpty()) {
            notes.add("The date was taken from the file's name; --date gives another");
        }
    }

    private Column columnFor(Reading.Other other) {
        List<String> names = table.schema().names();
        int index = Names.indexOf(names, other.name());
        if (index < 0
                || sources.containsKey(names.get(index))
                || List.of(table.timeColumn(), table.symbolColumn()).contains(names.get(index))) {
            throw new InvalidInputException("the table has no column for '" + other.name() + "', only "
                    + String.join(", ", names) + "; leave it out with --columns, or add it with add-column");
        }
        return table.schema().column(index);
    }

    private void check(Column column, List<Column> tested) {
        if (column.name().equals(table.timeColumn()) || column.name().equals(table.symbolColumn())) {
            return;
        }
        Reading.Other other = sources.get(column.name());
        if (other == null && table.key() != null && table.key().columns().contains(column.name())) {
            // With null there in every row, all ticks of one time and symbol would count as one.
            throw new InvalidInputException(
                    "it brings no column '" + column.name() + "', which is part of the table's key");
        } else if (other == null && (!column.nullable() || tested.contains(column))) {
            throw new InvalidInputException("it brings no column '" + column.name() + "', which "
                    + (column.nullable() ? "the filter tests" : "the table must have"));
        } else if (other == null) {
            return;
        }
        Field stored = reading.fields.get(other.field());
        if (other.rule().type() != null
                && reading.settings.hasOwnType(other.name())
                && !other.rule().type().equals(column.type())) {
            throw new InvalidInputException("column '" + column.name() + "' is " + column.type()
                    + " in the table; --type can change that only for a new table");
        } else if (other.rule().decimals() != 0 && !column.type().isNumeric()) {
            throw new InvalidInputException(
                    "column '" + column.name() + "' is " + column.type() + ", which cannot be scaled");
        } else if (column.type().isTimestamp()
                && (stored.wallClock() || !column.type().equals(stored.type()))) {
            otherTimeFormats.put(other.field(), TimeColumns.guessFormat(reading.sample, -1, other.field()));
        }
    }
}
