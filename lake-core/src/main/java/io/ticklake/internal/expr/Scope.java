package io.ticklake.internal.expr;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import org.jspecify.annotations.Nullable;

/**
 * What the names in an expression mean.
 *
 * @param columns the columns of the input; one of them hides a derived value of the same name
 * @param dateSource the timestamp column from which {@code date} and {@code time_of_day} derive, if they do
 * @param session the trading day of {@code date}, and the zone of {@code time_of_day}
 */
public record Scope(Schema columns, @Nullable Column dateSource, Session session) {
    /** The scope of a table's stored rows. */
    public static Scope of(TableSpec table) {
        return new Scope(table.schema(), table.schema().column(table.timeColumn()), table.session());
    }
}
