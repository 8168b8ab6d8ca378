package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes one {@link Formula} for batch after batch, and keeps what {@code prev} and {@code fill} have seen. Not
 * thread-safe.
 *
 * <p>Columns are found by name in each batch's schema. {@code seriesOfRow} is needed if the formula looks back, and holds
 * dense ids from 0. The rows of one series must come in order; series may be mixed in any way. A row whose value does not
 * fit its type is an {@link io.ticklake.error.InvalidInputException}.
 */
public final class Evaluator {
    private final Program program;
    private final Register result;
    private final Output output;
    private int[] selected = {};

    Evaluator(Program program, Register result) {
        this.program = program;
        this.result = result;
        output = new Output(result);
    }

    /** Appends a copy of each row's value to a vector of the formula's type. */
    public void append(Batch rows, int @Nullable [] seriesOfRow, Vector target) {
        if (!target.type().equals(result.type)) {
            throw new IllegalArgumentException("A vector of " + target.type() + " cannot take " + result.type);
        }
        int size = rows.size();
        for (int from = 0; from < size; from += program.chunkRows) {
            output.append(compute(rows, seriesOfRow, from, size), target);
        }
    }

    /** Finds the rows for which a boolean formula is true, and returns how many {@link #selected()} now lists. */
    public int select(Batch rows, int @Nullable [] seriesOfRow) {
        if (!result.type.equals(ColumnType.BOOLEAN)) {
            throw new IllegalStateException("A formula of " + result.type + " cannot select rows");
        }
        int size = rows.size();
        int found = 0;
        for (int from = 0; from < size; from += program.chunkRows) {
            int count = compute(rows, seriesOfRow, from, size);
            if (selected.length < found + count) {
                selected = Arrays.copyOf(selected, Math.min(size, 2 * (found + count)));
            }
            found = collect(from, count, found);
        }
        return found;
    }

    /** The rows of the last selection, ascending. */
    public int[] selected() {
        return selected;
    }

    /** The memory that {@code prev} and {@code fill} hold, text included. */
    public long stateBytes() {
        return program.stateBytes();
    }

    /** Computes the chunk that starts at a row, and returns its length. */
    private int compute(Batch rows, int @Nullable [] seriesOfRow, int from, int size) {
        int count = Math.min(program.chunkRows, size - from);
        program.run(rows, seriesOfRow, from, count);
        result.throwIfFailed(count);
        return count;
    }

    private int collect(int from, int count, int before) {
        int[] matches = selected;
        long[] values = result.values;
        byte[] states = result.states;
        int found = before;
        for (int i = 0; i < count; i++) {
            matches[found] = from + i;
            found += (int) values[i] & ~states[i];
        }
        return found;
    }
}
