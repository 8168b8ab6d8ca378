package io.ticklake.engine.internal.table;

import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.expr.Condition;
import io.ticklake.internal.expr.RowMatcher;
import io.ticklake.internal.expr.Scope;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses the first row of a write that its filter does not match: running the same replace again would double it. */
final class ReplacementCheck implements Consumer<Batch> {
    private final TableSpec spec;
    private final Filter filter;
    private final Condition condition;
    private final RowMatcher matcher;
    private long rowsBefore;

    ReplacementCheck(TableSpec spec, Filter filter) {
        this.spec = spec;
        this.filter = filter;
        condition = Condition.bind(filter, Scope.of(spec));
        matcher = new RowMatcher(condition);
    }

    @Override
    public void accept(Batch rows) {
        int matches = condition.isAlways() ? rows.size() : matcher.select(rows);
        if (matches < rows.size()) {
            int row = firstMissing(matcher.selected(), matches);
            String values = Stream.concat(Stream.of(spec.timeColumn(), spec.symbolColumn()), condition.columns())
                    .distinct()
                    .map(name ->
                            name + " " + Values.get(rows.vector(spec.schema().indexOf(name)), row))
                    .collect(Collectors.joining(", "));
            throw new InvalidInputException("Replacement row " + (rowsBefore + row + 1) + " (" + values
                    + ") does not match " + filter + "; widen the filter, or append that row instead");
        }
        rowsBefore += rows.size();
    }

    private static int firstMissing(int[] ascending, int count) {
        int row = 0;
        while (row < count && ascending[row] == row) {
            row++;
        }
        return row;
    }
}
