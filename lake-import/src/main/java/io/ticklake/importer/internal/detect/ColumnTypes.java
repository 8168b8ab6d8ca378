package io.ticklake.importer.internal.detect;

import static java.util.Objects.requireNonNull;

import io.ticklake.ColumnType;
import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.BadValue;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The types that a source's columns would have in a new table, going by its first pieces. */
final class ColumnTypes {
    private final FieldRoles roles;
    private final DecimalMark mark;
    private final List<Field> fields;
    private final List<RawRows> pieces;

    /** For each piece, the rows without a time, such as a trailer or a repeated header. They say nothing about types. */
    private final List<Set<Integer>> rowsWithoutTime;

    private final Map<String, TypeGuess> guesses = new HashMap<>();

    ColumnTypes(FieldRoles roles, DecimalMark mark, List<RawRows> pieces) {
        this.roles = roles;
        this.mark = mark;
        this.fields = roles.sample.fields;
        this.pieces = pieces;
        this.rowsWithoutTime = pieces.stream().map(this::rowsWithoutTimeIn).toList();
    }

    ColumnType of(OtherColumns.FileColumn other) {
        Field field = fields.get(other.field());
        if (other.type() != null) {
            return other.type();
        } else if (other.rule().fixedPoint() != null
                || (field.type() != null && other.rule().decimals() != 0)) {
            return ColumnType.DOUBLE;
        } else if (field.type() != null && !field.untyped()) {
            return field.type();
        }
        // One folder's value says nothing about the others'.
        if (field.partition()) {
            return ColumnType.STRING;
        }
        boolean series = SeriesColumns.isNamed(other, roles.sample, roles.sample.settings.list(Setting.SERIES));
        return series ? guess(other).labelType() : guess(other).type();
    }

    /** Whether a column has no value here, so that its type is only a guess from its name. */
    boolean hasNoValues(OtherColumns.FileColumn other) {
        Field field = fields.get(other.field());
        return other.type() == null
                && !field.partition()
                && (field.untyped() || (field.type() == null && !guess(other).sawValues()));
    }

    /** Microseconds, unless the times spell more digits. */
    ColumnType ofTime(String tableColumn) {
        Field field = fields.get(roles.time.field());
        Optional<ColumnType> given = roles.sample.settings.get(Setting.TYPE, field.name(), tableColumn);
        if (given.isPresent() || field.isTimestamp()) {
            return given.orElseGet(() -> requireNonNull(field.type()));
        }
        for (RawRows rows : pieces) {
            RowTimes times = new RowTimes(roles.time, fields, rows, List.of());
            for (int row = 0; row < rows.size(); row++) {
                try {
                    times.at(row);
                } catch (BadValue e) {
                    // Loading reports it.
                }
            }
            if (times.finerThanMicros()) {
                return ColumnType.TIMESTAMP_NS;
            }
        }
        return ColumnType.TIMESTAMP_US;
    }

    private TypeGuess guess(OtherColumns.FileColumn other) {
        return guesses.computeIfAbsent(other.name(), name -> {
            TypeGuess guess = new TypeGuess(name, other.rule(), mark);
            for (int i = 0; i < pieces.size(); i++) {
                guess.add(pieces.get(i).text(other.field()), pieces.get(i).size(), rowsWithoutTime.get(i));
            }
            return guess;
        });
    }

    private Set<Integer> rowsWithoutTimeIn(RawRows rows) {
        Set<Integer> found = new HashSet<>(rows.misshapen().keySet());
        if (rows.isDelimitedText()) {
            Cells times = rows.text(roles.time.field());
            for (int row = 0; row < rows.size(); row++) {
                if (!times.moveTo(row) || !times.hasDigit()) {
                    found.add(row);
                }
            }
        }
        return found;
    }
}
