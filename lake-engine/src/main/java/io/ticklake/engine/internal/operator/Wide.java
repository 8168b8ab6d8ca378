package io.ticklake.engine.internal.operator;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Bounds;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.OrderKeys;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.filter.KeySet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * One column as a matrix, with a row for each time and a column for each series. Its own symbol is that column's name.
 *
 * @param columnOfSeries the matrix's column for each series, by its {@link SeriesIds#nameOf name}
 */
public record Wide(Plan input, String column, Map<String, String> columnOfSeries, RowType type) implements Followable {
    public static final int MAX_SERIES = 10_000;
    static final int TIME = 0;
    static final int SYMBOL = 1;

    /** With a column for each of these series. One whose name is taken, in any letter case, gets an underscore after it. */
    public static Wide of(Plan input, String column, List<String> series) {
        RowType rows = input.type();
        Column values = rows.schema().column(column);
        if (series.size() > MAX_SERIES) {
            throw new InvalidInputException("A wide matrix has at most " + MAX_SERIES + " series, not " + series.size()
                    + "; choose some with a filter");
        }
        List<Column> columns = new ArrayList<>(List.of(
                Column.required(rows.timeColumn().name(), rows.timeColumn().type()),
                Column.required(rows.symbolColumn().name(), ColumnType.STRING)));
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(List.of(rows.timeColumn().name(), rows.symbolColumn().name(), TableSpec.DATE));
        Map<String, String> columnOfSeries = new HashMap<>();
        for (String name : series) {
            String free = name;
            while (free.isBlank() || !taken.add(free)) {
                free += "_";
            }
            if (columnOfSeries.put(name, free) != null) {
                throw new InvalidInputException(
                        "Two series are both spelled '" + name + "'; tell them apart with a computed column");
            }
            columns.add(Column.optional(free, values.type()));
        }
        OrderKeys keys = new OrderKeys(
                rows.timeColumn().name(), null, rows.symbolColumn().name(), null);
        return new Wide(
                input,
                values.name(),
                columnOfSeries,
                rows.withRows(new Schema(columns), keys, rows.meanings().derived())
                        .withBounds(new Bounds(KeySet.FULL, rows.replayRange())));
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public String describe() {
        return "wide " + column + " for " + columnOfSeries.size() + " series";
    }

    @Override
    public String outline() {
        return "wide " + column;
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        List<Column> wanted = type.schema().columns().stream()
                .filter(each -> type.keys().names().contains(each.name())
                        || demand.columns().contains(each.name()))
                .toList();
        Demand passed = Demand.of(input.type().series(), Order.TOTAL)
                .plus(List.of(column))
                .withRows(TimeRange.of(demand.rows(), type.timeColumn())
                        .asPredicate(input.type().timeColumn()));
        return new Wide(planner.push(input, passed), column, columnOfSeries, type.withSchema(new Schema(wanted)));
    }

    @Override
    public Feed open(Builder builder) {
        return new WideFeed(input.open(builder), this, builder);
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }
}
