package io.ticklake.engine.internal.operator;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Followable;
import io.ticklake.engine.internal.plan.LookAhead;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnMeanings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The same rows, with another series or with their look-ahead allowed. It does nothing at run time. */
public record Relabel(Plan input, RowType type) implements Followable {
    /** Adds columns to the series. */
    public static Plan by(Plan input, List<String> columns) {
        RowType rows = input.type();
        Set<String> series = new LinkedHashSet<>(rows.series());
        for (String name : columns) {
            Column column = rows.schema().column(name);
            requireSeriesType(column);
            if (column.name().equals(rows.keys().sequence())) {
                throw new InvalidInputException(
                        "Column '" + name + "' is the sequence, and cannot be part of a series");
            }
            series.add(column.name());
        }
        return of(input, rows.withSeries(series.stream().skip(1).toList()));
    }

    public static Plan bySymbolAlone(Plan input) {
        return of(input, input.type().withSeries(List.of()));
    }

    public static Plan allowLookAhead(Plan input) {
        return input.type().lookAhead() == LookAhead.NONE
                ? input
                : of(input, input.type().withLookAhead(LookAhead.ALLOWED));
    }

    static void requireSeriesType(Column column) {
        if (!ColumnMeanings.fitsSeries(column.type())) {
            throw new InvalidInputException("A series is told apart by text, integers or booleans, and column '"
                    + column.name() + "' is " + column.type());
        }
    }

    private static Plan of(Plan input, RowType type) {
        return type.equals(input.type()) ? input : new Relabel(input, type);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public String describe() {
        return type.lookAhead() == input.type().lookAhead()
                ? "by " + String.join(", ", type.series())
                : "allow look-ahead";
    }

    @Override
    public Plan pushDown(Demand demand, Planner planner) {
        Plan planned = planner.push(input, demand);
        return of(planned, planned.type().withSeries(type.meanings().series()).withLookAhead(type.lookAhead()));
    }

    @Override
    public Feed open(Builder builder) {
        return input.open(builder);
    }

    @Override
    public boolean seeks() {
        return input.seeks();
    }
}
