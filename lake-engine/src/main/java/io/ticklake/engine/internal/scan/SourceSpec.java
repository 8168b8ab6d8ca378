package io.ticklake.engine.internal.scan;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.ColumnMeanings;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.Scope;
import io.ticklake.internal.filter.FilterTree;
import io.ticklake.parquet.internal.read.WallClock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a {@link FileSet} and their roles. Unlike one of our tables, another writer's may have no time or symbol
 * column, nulls in them, a stored {@code date}, and columns that we cannot read.
 *
 * @param start for stored bars, whose time is their end: the column that orders those which tie
 * @param recorded whether a table or an export states the session and the meanings, so that they are no guess
 * @param unreadable for each column that the schema leaves out, why, such as "is nested"
 * @param inferred whether the schema was taken from some of the files, so that nothing binds the others to it
 */
public record SourceSpec(
        Schema schema,
        @Nullable Column time,
        @Nullable Column start,
        @Nullable Column symbol,
        @Nullable String sequenceColumn,
        Session session,
        ColumnMeanings meanings,
        boolean recorded,
        WallClock wallClock,
        Map<String, String> unreadable,
        boolean inferred) {

    public static SourceSpec of(TableSpec table) {
        Schema schema = table.schema();
        return new SourceSpec(
                schema,
                schema.column(table.timeColumn()),
                null,
                schema.column(table.symbolColumn()),
                table.sequenceColumn(),
                table.session(),
                ColumnMeanings.of(table),
                true,
                WallClock.NONE,
                Map.of(),
                false);
    }

    /** The same columns, ordered by another time and, where all else ties, by the present one. */
    public SourceSpec timedBy(Column other) {
        return new SourceSpec(
                schema,
                other,
                time,
                symbol,
                sequenceColumn,
                session,
                meanings,
                recorded,
                wallClock,
                unreadable,
                inferred);
    }

    /** The same columns, in the order of their own time even if they are bars. */
    public SourceSpec asTicks() {
        return new SourceSpec(
                schema,
                time,
                start,
                symbol,
                sequenceColumn,
                session,
                meanings.withBars(false),
                recorded,
                wallClock,
                unreadable,
                inferred);
    }

    /** The order of batches that have some of its columns. */
    public RowOrder orderOf(Schema columns) {
        return new RowOrder(
                columns,
                indexIn(columns, time == null ? null : time.name()),
                indexIn(columns, sequenceColumn),
                indexIn(columns, symbol == null ? null : symbol.name()),
                indexIn(columns, start == null ? null : start.name()));
    }

    private static int indexIn(Schema columns, @Nullable String name) {
        return name == null ? RowOrder.NONE : columns.find(name).orElse(RowOrder.NONE);
    }

    /** The time column's name, or an error that says how to name one. */
    public String timeColumn() {
        return requireTime(time == null ? null : time.name(), schema);
    }

    /** The symbol column's name, or an error that says how to name one. */
    public String symbolColumn() {
        return requireSymbol(symbol == null ? null : symbol.name(), schema);
    }

    /** The trading date, if it comes from the time column. */
    public @Nullable Column derivedDate() {
        return time == null || schema.find(TableSpec.DATE).isPresent()
                ? null
                : new Column(TableSpec.DATE, ColumnType.DATE, time.nullable());
    }

    /** A column that can be selected. */
    public Column column(String name) {
        requireReadable(name);
        Column date = derivedDate();
        return (date == null ? schema : schema.with(date)).column(name);
    }

    public Condition bind(Filter filter) {
        FilterTree.expressionOf(filter).columns().forEach(this::requireReadable);
        return Condition.bind(filter, new Scope(schema, derivedDate() == null ? null : time, session));
    }

    private void requireReadable(String name) {
        unreadable.forEach((column, reason) -> {
            if (column.equalsIgnoreCase(name)) {
                throw new UnsupportedFeatureException("Column '" + column + "' " + reason
                        + ", so TickLake can neither select nor filter it; leave it out");
            }
        });
    }

    public static String requireTime(@Nullable String name, Schema schema) {
        return require(name, schema, "time", "SourceOptions.timeColumn or --time");
    }

    public static String requireSymbol(@Nullable String name, Schema schema) {
        return require(name, schema, "symbol", "SourceOptions.symbolColumn or --symbol-column");
    }

    private static String require(@Nullable String name, Schema schema, String role, String option) {
        if (name == null) {
            throw new InvalidInputException(
                    "This needs a " + role + " column; name one of " + schema + " with " + option);
        }
        return name;
    }
}
