package io.ticklake.engine.internal.table;

import io.ticklake.Column;
import io.ticklake.Filter;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses the first row of a write that its filter does not match: running the same replace again would double it. */
final class ReplacementCheck implements Consumer<Batch> {
    private final TableSpec spec;
    private final Filter filter;
    private final Predicate outside;
    private final RowFilter tester = new RowFilter();
    private long rowsBefore;

    ReplacementCheck(TableSpec spec, Filter filter) {
        this.spec = spec;
        this.filter = filter;
        outside = Binder.bind(filter, spec).complement();
    }

    @Override
    public void accept(Batch rows) {
        if (!outside.isConstant(false) && tester.select(outside, rows) > 0) {
            int row = tester.selected()[0];
            String values = Stream.concat(
                            Stream.of(spec.timeColumn(), spec.symbolColumn()),
                            outside.columns().map(Column::name))
                    .distinct()
                    .map(name ->
                            name + " " + Values.get(rows.vector(spec.schema().indexOf(name)), row))
                    .collect(Collectors.joining(", "));
            throw new InvalidInputException("Replacement row " + (rowsBefore + row + 1) + " (" + values
                    + ") does not match " + filter + "; widen the filter, or append that row instead");
        }
        rowsBefore += rows.size();
    }
}
