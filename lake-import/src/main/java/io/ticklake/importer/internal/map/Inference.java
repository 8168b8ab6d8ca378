package io.ticklake.importer.internal.map;

import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.TimeReader;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the columns of a new table from the first rows of a file. */
public final class Inference {
    private Inference() {}

    /** The template gives the session, the partitioning and the file options. */
    public static TableSpec specOf(Reading reading, List<RawRows> pieces, TableSpec template) {
        Optional<String> sequence = reading.sequence();
        List<Column> columns = new ArrayList<>();
        columns.add(Column.required(template.timeColumn(), timeType(reading, pieces, template)));
        columns.add(Column.required(template.symbolColumn(), ColumnType.STRING));
        List<Set<Integer>> ignored =
                pieces.stream().map(rows -> strays(reading, rows)).toList();
        for (Reading.Other other : reading.others) {
            if (sequence.filter(other.name()::equals).isPresent()) {
                columns.add(Column.required(
                        other.name(), Objects.requireNonNullElse(other.rule().type(), ColumnType.INT64)));
            } else if (other.kept()) {
                columns.add(Column.optional(other.name(), typeOf(reading, other, pieces, ignored)));
            }
        }
        TableSpec spec = template.schema(new Schema(columns));
        return sequence.map(spec::sequenceColumn).orElse(spec);
    }

    /** The type of a column that is not in the table, going by the source's sample. */
    static ColumnType typeOf(Reading reading, Reading.Other other) {
        return typeOf(reading, other, List.of(reading.sample), List.of(strays(reading, reading.sample)));
    }

    private static ColumnType typeOf(
            Reading reading, Reading.Other other, List<RawRows> pieces, List<Set<Integer>> ignored) {
        ColumnType stored = reading.fields.get(other.field()).type();
        if (other.rule().type() != null) {
            return other.rule().type();
        } else if (stored != null) {
            return other.rule().decimals() != 0 ? ColumnType.DOUBLE : stored;
        }
        TypeGuess guess = new TypeGuess(other.name(), other.rule(), reading.mark);
        for (int i = 0; i < pieces.size(); i++) {
            guess.add(pieces.get(i).text(other.field()), pieces.get(i).size(), ignored.get(i));
        }
        return guess.type();
    }

    /** Rows without a time, such as a trailer or a repeated header, say nothing about types. */
    private static Set<Integer> strays(Reading reading, RawRows rows) {
        Set<Integer> strays = new HashSet<>(rows.misshapen().keySet());
        if (rows.vector(0) == null) {
            Cells times = rows.text(reading.time.time());
            for (int row = 0; row < rows.size(); row++) {
                if (!times.moveTo(row) || !times.hasDigit()) {
                    strays.add(row);
                }
            }
        }
        return strays;
    }

    private static ColumnType timeType(Reading reading, List<RawRows> pieces, TableSpec template) {
        Field field = reading.fields.get(reading.time.time());
        ColumnType given =
                reading.settings.rule(field.name(), template.timeColumn()).type();
        if (given != null) {
            return given;
        } else if (reading.isTyped(reading.time.time())) {
            return requireNonNull(field.type());
        }
        TimeReader reader = reading.newTimeReader(reading.time.format());
        for (RawRows rows : pieces) {
            new ColumnReader(reading, rows, new Faults())
                    .readTimes(reading.time, reader, Vector.of(ColumnType.TIMESTAMP_NS));
        }
        return reader.spelledNanos() ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US;
    }
}
