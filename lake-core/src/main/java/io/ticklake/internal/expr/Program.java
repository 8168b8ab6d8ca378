package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loops that compute an expression, in the order in which they run. A loop over constants runs once, when added. */
final class Program {
    /** The registers of an everyday expression then stay in the processor's nearest caches. */
    static final int MAX_CHUNK_ROWS = 512;

    private static final int MIN_CHUNK_ROWS = 8;

    /** About how many values all registers hold together. A long expression gets shorter chunks. */
    private static final int SCRATCH_VALUES = 1 << 15;

    private static final int MAX_REGISTERS = 20_000;

    /** Fills the first rows of a register. */
    interface Loop {
        void run(Register out, int count);
    }

    private record Step(Loop loop, Register out) {}

    final int chunkRows;
    final Texts texts = new Texts();
    final Input input = new Input(this);
    private final List<Step> steps = new ArrayList<>();
    private final List<LookBack> lookBacks = new ArrayList<>();
    private int registers;

    Program(int chunkRows) {
        this.chunkRows = chunkRows;
    }

    static Program sizedFor(Expression expression) {
        long rows = SCRATCH_VALUES / expression.parts().count();
        return new Program((int) Math.max(MIN_CHUNK_ROWS, Math.min(MAX_CHUNK_ROWS, rows)));
    }

    /** Adds a loop whose result is null exactly where an input is. It finds the rows already marked. */
    Register map(ColumnType type, Loop loop, Register... inputs) {
        return mapOrNull(type, false, loop, inputs);
    }

    /** As {@link #map}, for a loop that may mark further rows as null. */
    Register mapOrNull(ColumnType type, boolean addsNulls, Loop loop, Register... inputs) {
        Loop marked = (out, count) -> {
            out.inheritStates(count);
            loop.run(out, count);
        };
        return define(type, addsNulls || Stream.of(inputs).anyMatch(in -> in.nullable), marked, List.of(inputs));
    }

    /** Adds a loop that depends on these registers alone, and sets the states itself. */
    Register define(ColumnType type, boolean nullable, Loop loop, List<Register> inputs) {
        Register out = register(type, nullable, inputs);
        out.constant = inputs.stream().allMatch(in -> in.constant);
        if (out.constant) {
            loop.run(out, chunkRows);
            texts.pinAll();
        } else {
            steps.add(new Step(loop, out));
        }
        return out;
    }

    /** Adds a loop that reads the input, or what it remembers of earlier rows. */
    Register read(ColumnType type, boolean nullable, Loop loop, List<Register> inputs) {
        Register out = register(type, nullable, inputs);
        steps.add(new Step(loop, out));
        return out;
    }

    /** Adds {@code prev} or, if it skips nulls, {@code fill}. */
    Register lookBack(Register operand, boolean skipsNulls) {
        LookBack lookBack = new LookBack(operand, skipsNulls, input, texts);
        lookBacks.add(lookBack);
        return read(operand.type, operand.nullable || !skipsNulls, lookBack, List.of(operand))
                .as(operand.isNanoseconds() ? Register.Role.NANOSECONDS : Register.Role.ORDINARY);
    }

    void run(Batch rows, int @Nullable [] seriesOfRow, int from, int count) {
        texts.dropUnused();
        input.moveTo(rows, seriesOfRow, from);
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            step.loop.run(step.out, count);
        }
    }

    long stateBytes() {
        long bytes = 0;
        boolean holdsText = false;
        for (LookBack lookBack : lookBacks) {
            bytes += lookBack.heldBytes();
            holdsText |= lookBack.holdsText();
        }
        return bytes + (holdsText ? texts.pool.usedBytes() : 0);
    }

    private Register register(ColumnType type, boolean nullable, List<Register> inputs) {
        if (++registers > MAX_REGISTERS) {
            throw new InvalidInputException("An expression computes at most " + MAX_REGISTERS
                    + " values for a row; a list of values after IN counts as one");
        }
        return new Register(type, nullable, chunkRows, texts.pool, inputs);
    }
}
