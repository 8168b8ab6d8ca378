package io.ticklake.engine.internal.write;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EpochNanos;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives batches a table's schema. Columns bind by name, and values convert exactly or not at all. Not thread-safe. */
public final class ColumnBinding {
    private final Schema table;

    /** For each of the table's columns, the name of the one that fills it. */
    private final @Nullable String[] inputs;

    private final Batch converted;
    private long rowsBefore;

    /** Refuses a column that the table lacks or cannot take, and the lack of one that it needs. */
    public ColumnBinding(List<Column> given, Schema table) {
        this.table = table;
        this.inputs = new String[table.size()];
        this.converted = new Batch(table);
        for (Column column : given) {
            int index = table.indexOf(columnFor(column.name(), table).name());
            ColumnType wanted = table.column(index).type();
            if (!converts(column.type(), wanted)) {
                throw new InvalidInputException("Column '" + column.name() + "' is " + wanted
                        + " in the table, and cannot take the source's " + column.type());
            }
            inputs[index] = column.name();
        }
        for (int index = 0; index < table.size(); index++) {
            if (inputs[index] == null && !table.column(index).nullable()) {
                throw new InvalidInputException("Column '" + table.column(index).name()
                        + "' is missing, and is not nullable; the table has " + table);
            }
        }
    }

    /** The table's column that takes one of this name. */
    public static Column columnFor(String name, Schema table) {
        if (TableSpec.DATE.equalsIgnoreCase(name)) {
            throw new InvalidInputException("Column 'date' is derived from the time column; leave it out");
        }
        return table.column(name);
    }

    /** The same rows in the table's schema, valid until the next call. */
    public Batch convert(Batch rows) {
        if (rows.schema().equals(table)) {
            rowsBefore += rows.size();
            return rows;
        }
        converted.clear();
        for (int index = 0; index < table.size(); index++) {
            String input = inputs[index];
            if (input == null) {
                converted.vector(index).addNulls(rows.size());
            } else {
                fill(rows.vector(rows.schema().indexOf(input)), index);
            }
        }
        rowsBefore += rows.size();
        return converted;
    }

    private void fill(Vector values, int column) {
        Vector target = converted.vector(column);
        if (values.type().equals(target.type())) {
            target.append(values, 0, values.size());
            return;
        }
        boolean numbersAsTimes = values.type().isInteger() && target.type().isTimestamp();
        for (int row = 0; row < values.size(); row++) {
            try {
                if (numbersAsTimes && !values.isNull(row)) {
                    EpochNanos.checkWritten(Values.stored(values, row));
                }
                Values.convert(values, row, target);
            } catch (InvalidInputException e) {
                throw new InvalidInputException(
                        "Row " + (rowsBefore + row + 1) + ", column '"
                                + table.column(column).name() + "': " + e.getMessage(),
                        e);
            }
        }
    }

    /** Whether some values of one type may fit the other. Other engines show nanosecond times as int64. */
    public static boolean converts(ColumnType from, ColumnType to) {
        return from.equals(to)
                || (from.isNumeric() && to.isNumeric())
                || (from.isTimestamp() && to.isTimestamp())
                || (from.equals(ColumnType.INT64) && to.equals(ColumnType.TIMESTAMP_NS));
    }
}
