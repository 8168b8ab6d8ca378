package io.ticklake.engine.internal.foreign;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.SourceOptions;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.ColumnMeanings;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses the time and symbol columns of another writer's data. */
final class Roles {
    static final String DEFAULT_SYMBOL = "symbol";
    private static final String DEFAULT_TIME = "ts";

    private Roles() {}

    static SourceSpec assign(
            Schema schema, Map<String, String> unreadable, boolean inferred, SourceOptions options, String location) {
        if (schema.size() == 0) {
            throw new UnsupportedFeatureException(location + " has no flat column, and TickLake reads no others");
        }
        return new SourceSpec(
                schema,
                choose(
                        schema,
                        options.timeColumn(),
                        DEFAULT_TIME,
                        ColumnType::isTimestamp,
                        "time column must be a timestamp"),
                null,
                choose(
                        schema,
                        options.symbolColumn(),
                        DEFAULT_SYMBOL,
                        ColumnType.STRING::equals,
                        "symbol column must be a string"),
                null,
                Objects.requireNonNullElse(options.session(), Session.UTC),
                ColumnMeanings.guess(schema),
                unreadable,
                inferred);
    }

    /** One of our tables has its own roles, which the options may only repeat. */
    static void requireUnchanged(SourceSpec table, SourceOptions options, String location) {
        if ((options.timeColumn() != null && !options.timeColumn().equalsIgnoreCase(table.timeColumn()))
                || (options.symbolColumn() != null && !options.symbolColumn().equalsIgnoreCase(table.symbolColumn()))
                || (options.session() != null && !options.session().equals(table.session()))) {
            throw new InvalidInputException(
                    location + " is a TickLake table, whose time column '" + table.timeColumn() + "', symbol column '"
                            + table.symbolColumn() + "' and session " + table.session() + " are fixed; name no others");
        }
    }

    private static @Nullable Column choose(
            Schema schema, @Nullable String named, String usual, Predicate<ColumnType> fits, String rule) {
        if (named == null) {
            return schema.find(usual).stream()
                    .mapToObj(schema::column)
                    .filter(column -> fits.test(column.type()))
                    .findFirst()
                    .orElse(null);
        }
        Column column = schema.column(named);
        if (!fits.test(column.type())) {
            throw new InvalidInputException("The " + rule + ", and '" + column.name() + "' is " + column.type()
                    + "; to convert it, export the rows (scan --out) and import that file");
        }
        return column;
    }
}
