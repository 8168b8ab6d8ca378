package io.ticklake.engine.internal.write;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.EarlyBars;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import org.jspecify.annotations.Nullable;

/** What every row must satisfy before it is stored, whichever way it came in. */
public final class RowChecks {
    /** A reader has to hold at least a page of values, whatever its budget. */
    private RowChecks() {}

    /** Throws for the first bad row of a batch, counting rows from 1 after the {@code rowsBefore} of its write. */
    public static void check(TableSpec table, Batch batch, long rowsBefore) {
        if (!batch.schema().equals(table.schema())) {
            throw new InvalidInputException(
                    "The rows have the columns " + batch.schema() + ", and the table " + table.schema());
        }
        for (int i = 0; i < batch.schema().size(); i++) {
            Column column = batch.schema().column(i);
            Vector vector = batch.vector(i);
            for (int row = 0; !column.nullable() && vector.mightHaveNulls() && row < vector.size(); row++) {
                if (vector.isNull(row)) {
                    throw badValue(
                            column, rowsBefore + row, "it is null or was not given, and the column is not nullable");
                }
            }
            if (vector instanceof BytesVector text) {
                checkLengths(column, text, column.name().equals(table.symbolColumn()) ? 1 : 0, rowsBefore);
            } else if (column.name().equals(table.timeColumn())) {
                checkTimes(column, (LongVector) vector, rowsBefore);
            }
        }
        if (table.holdsBars()) {
            checkEnds(table, batch, rowsBefore);
        }
    }

    /** The error for a value of a row that has {@code rowsBefore} others before it. */
    static InvalidInputException badValue(Column column, long rowsBefore, @Nullable String problem) {
        return new InvalidInputException("Row " + (rowsBefore + 1) + ", column '" + column.name() + "': " + problem);
    }

    private static void checkLengths(Column column, BytesVector text, int minLength, long rowsBefore) {
        BytesPool pool = text.pool();
        boolean anyBad = false;
        for (int id = 0; id < pool.size(); id++) {
            anyBad |= pool.length(id) < minLength || pool.length(id) > FormatLimits.MAX_VALUE_BYTES;
        }
        for (int row = 0; anyBad && row < text.size(); row++) {
            int length = text.isNull(row) ? minLength : pool.length(text.ids()[row]);
            if (length < minLength || length > FormatLimits.MAX_VALUE_BYTES) {
                throw badValue(
                        column,
                        rowsBefore + row,
                        length == 0
                                ? "a symbol cannot be empty"
                                : "the value has " + length + " bytes, and the limit is 1 MiB");
            }
        }
    }

    private static void checkEnds(TableSpec table, Batch batch, long rowsBefore) {
        Schema schema = table.schema();
        LongVector starts = batch.longs(schema.indexOf(table.timeColumn()));
        LongVector ends = batch.longs(schema.indexOf(BarColumns.END));
        int row = EarlyBars.firstEndingEarly(starts, ends);
        if (row >= 0) {
            throw badValue(
                    schema.column(BarColumns.END), rowsBefore + row, EarlyBars.describeEarlyEnd(starts, ends, row));
        }
    }

    private static void checkTimes(Column column, LongVector times, long rowsBefore) {
        long unit = Times.nanosPerUnit(column.type());
        long min = Long.MIN_VALUE / unit;
        long max = Long.MAX_VALUE / unit;
        for (int row = 0; row < times.size(); row++) {
            long time = times.values()[row];
            if (time < min || time > max) {
                throw badValue(
                        column,
                        rowsBefore + row,
                        Times.toInstant(time, column.type())
                                + " is outside the years 1677 to 2262, which epoch nanoseconds span");
            }
        }
    }
}
