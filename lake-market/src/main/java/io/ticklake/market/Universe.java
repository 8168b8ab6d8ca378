package io.ticklake.market;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.market.internal.ReferenceRow;
import io.ticklake.market.internal.universe.InUniverse;
import java.util.List;

/**
 * The symbols that a study may trade, as they changed over time. An immutable value.
 *
 * <pre>{@code
 * TickSource members = Universe.of(lake.table("sp500").scan()).filter(lake.table("trades").scan());
 * }</pre>
 */
public final class Universe {
    private final Plan changes;

    private Universe(Plan changes) {
        this.changes = changes;
    }

    /** A table of {@code ts}, {@code symbol} and the boolean {@code member}. A row replaces one of the same time and symbol. */
    public static TableSpec spec() {
        return ReferenceRow.spec(Column.required(InUniverse.MEMBER, ColumnType.BOOLEAN));
    }

    /**
     * The universe of rows that each say whether their symbol is a {@code member} from their time on. Before its first row, a
     * symbol is none. Leave their time open: earlier rows say who belongs when a study begins.
     *
     * @throws io.ticklake.error.InvalidInputException if they lack that column
     */
    public static Universe of(TickSource changes) {
        Plan plan = PlannedSource.of(changes).input();
        ReferenceRow.requireColumns(plan.type(), "A universe", List.of(InUniverse.MEMBER));
        return new Universe(plan);
    }

    /** The ticks whose symbol is a member at their time, or the bars whose symbol is one at their start. */
    public TickSource filter(TickSource rows) {
        PlannedSource source = PlannedSource.of(rows);
        return source.extendedBy(InUniverse.of(source.input(), changes, Order.TOTAL));
    }
}
