package io.ticklake.importer.internal.convert;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.Computation;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.expr.Evaluator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Fills one computed column. A row whose value cannot be computed or stored is a bad row. Not thread-safe. */
final class ColumnComputer {
    private final Column target;
    private final Evaluator evaluator;
    private final Vector computed;
    private final Schema result;
    private final int index;

    /** The input has a column of the target's name, of any type. */
    ColumnComputer(Computation computation, Schema input) {
        target = computation.target();
        evaluator = computation.formula().evaluator();
        computed = Vector.of(computation.formula().type());
        index = input.indexOf(target.name());
        List<Column> columns = new ArrayList<>(input.columns());
        columns.set(index, target);
        result = new Schema(columns);
    }

    Schema result() {
        return result;
    }

    /** The rows with the column filled. They share their other vectors with the input. */
    Batch apply(Batch rows, RowFaults faults) {
        Vector values = Vector.of(target.type());
        compute(rows, 0, values, faults);
        for (int row = 0; !target.nullable() && values.mightHaveNulls() && row < values.size(); row++) {
            if (values.isNull(row)) {
                faults.addComputed(row, target.name(), "it is null, and the column must have a value");
            }
        }
        return new Batch(
                result,
                IntStream.range(0, result.size())
                        .mapToObj(column -> column == index ? values : rows.vector(column))
                        .toList());
    }

    /** Halves a batch that fails, until the rows at fault stand alone. */
    private void compute(Batch rows, int firstRow, Vector values, RowFaults faults) {
        try {
            append(rows, values);
        } catch (InvalidInputException e) {
            values.truncate(firstRow);
            int half = rows.size() / 2;
            if (half == 0) {
                faults.addComputed(firstRow, target.name(), String.valueOf(e.getMessage()));
                values.addNull();
            } else {
                compute(part(rows, 0, half), firstRow, values, faults);
                compute(part(rows, half, rows.size() - half), firstRow + half, values, faults);
            }
        }
    }

    private void append(Batch rows, Vector values) {
        if (computed.type().equals(values.type())) {
            evaluator.append(rows, null, values);
            return;
        }
        computed.clear();
        evaluator.append(rows, null, computed);
        for (int row = 0; row < computed.size(); row++) {
            Values.convert(computed, row, values);
        }
    }

    private static Batch part(Batch rows, int from, int count) {
        Batch part = new Batch(rows.schema());
        part.shareText(rows);
        part.append(rows, from, count);
        return part;
    }
}
