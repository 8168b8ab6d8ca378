package io.ticklake;

import io.ticklake.error.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds and how it is stored. Each refinement returns a new, checked spec.
 *
 * @param schema the stored columns, without the derived {@value #DATE}
 * @param timeColumn a timestamp column that is not null
 * @param symbolColumn a string column that is not null
 * @param sequenceColumn an integer column, not null, that orders ticks of the same time; or null
 */
public record TableSpec(
        Schema schema,
        String timeColumn,
        String symbolColumn,
        @Nullable String sequenceColumn,
        Session session,
        Partitioning partitioning,
        FileOptions fileOptions) {
    /** The trading date: derived from the time and the session, there to select and filter, never written. */
    public static final String DATE = "date";

    /** The column by which other engines see {@link Partitioning#MONTH}, as {@code 2025-03}. */
    public static final String MONTH = "month";

    public TableSpec {
        timeColumn = role(
                schema,
                timeColumn,
                "time",
                "a timestamp",
                schema.column(timeColumn).type().isTimestamp());
        symbolColumn = role(
                schema,
                symbolColumn,
                "symbol",
                "a string",
                schema.column(symbolColumn).type().equals(ColumnType.STRING));
        if (sequenceColumn != null) {
            sequenceColumn = role(
                    schema,
                    sequenceColumn,
                    "sequence",
                    "an integer",
                    schema.column(sequenceColumn).type().isInteger());
        }
        refuseDerived(schema, DATE);
        if (partitioning == Partitioning.MONTH) {
            refuseDerived(schema, MONTH);
        }
    }

    /** A table whose time and symbol are the columns {@code ts} and {@code symbol}, partitioned by UTC day. */
    public static TableSpec of(Schema schema) {
        return of(schema, "ts", "symbol");
    }

    /** A table partitioned by UTC day. */
    public static TableSpec of(Schema schema, String timeColumn, String symbolColumn) {
        return new TableSpec(
                schema, timeColumn, symbolColumn, null, Session.UTC, Partitioning.DAY, FileOptions.DEFAULTS);
    }

    /** {@code ts} (µs), {@code symbol}, {@code price} (double), {@code size} (int32), and optional {@code side} (int8) and {@code venue}. */
    public static TableSpec trades() {
        return of(Schema.of(
                Column.required("ts", ColumnType.TIMESTAMP_US),
                Column.required("symbol", ColumnType.STRING),
                Column.required("price", ColumnType.DOUBLE),
                Column.required("size", ColumnType.INT32),
                Column.optional("side", ColumnType.INT8),
                Column.optional("venue", ColumnType.STRING)));
    }

    public TableSpec schema(Schema value) {
        return new TableSpec(value, timeColumn, symbolColumn, sequenceColumn, session, partitioning, fileOptions);
    }

    public TableSpec sequenceColumn(String value) {
        return new TableSpec(schema, timeColumn, symbolColumn, value, session, partitioning, fileOptions);
    }

    public TableSpec session(Session value) {
        return new TableSpec(schema, timeColumn, symbolColumn, sequenceColumn, value, partitioning, fileOptions);
    }

    public TableSpec partitioning(Partitioning value) {
        return new TableSpec(schema, timeColumn, symbolColumn, sequenceColumn, session, value, fileOptions);
    }

    public TableSpec fileOptions(FileOptions value) {
        return new TableSpec(schema, timeColumn, symbolColumn, sequenceColumn, session, partitioning, value);
    }

    public TableSpec layout(Layout value) {
        return fileOptions(fileOptions.layout(value));
    }

    /** Checks the column that plays a role and returns its name as the schema spells it. */
    private static String role(Schema schema, String name, String role, String wanted, boolean typeFits) {
        Column column = schema.column(name);
        if (!typeFits || column.nullable()) {
            throw new InvalidInputException("The " + role + " column must be " + wanted + " and not null, but is "
                    + column + (column.nullable() ? ", nullable" : ""));
        }
        return column.name();
    }

    private static void refuseDerived(Schema schema, String name) {
        if (schema.find(name).isPresent()) {
            throw new InvalidInputException(
                    "Column '" + name + "' is derived from the time column; leave it out or give it another name");
        }
    }
}
