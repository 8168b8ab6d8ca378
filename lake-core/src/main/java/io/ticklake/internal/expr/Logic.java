package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.Register.FAILED;
import static io.ticklake.internal.expr.Register.NULL;

import io.ticklake.ColumnType;
import java.util.Arrays;
import java.util.List;

/** SQL's logic of true, false and null. An operand that settles AND or OR does so even if another has failed. */
final class Logic {
    private final Program program;

    Logic(Program program) {
        this.program = program;
    }

    /** 1 for the state of an unmarked row, otherwise 0. */
    static int isValue(byte state) {
        return (state - 1) >>> 31;
    }

    /** If nulls count as false, they settle it too. */
    Register and(List<Register> operands, boolean nullIsFalse) {
        return junction(operands, 0, nullIsFalse ? 1 : 0);
    }

    Register or(List<Register> operands) {
        return junction(operands, 1, 0);
    }

    Register not(Register operand) {
        return program.map(ColumnType.BOOLEAN, (out, count) -> flip(operand.values, 1, out.values, count), operand);
    }

    Register isNull(Register operand) {
        Program.Loop loop = (out, count) -> {
            for (int i = 0; i < count; i++) {
                out.values[i] = operand.states[i] & NULL;
                out.states[i] = (byte) (operand.states[i] & FAILED);
            }
        };
        return program.define(ColumnType.BOOLEAN, false, loop, List.of(operand));
    }

    private Register junction(List<Register> operands, int settling, int nullSettles) {
        Program.Loop loop = (out, count) -> {
            // Until the last loop, the values say which rows are settled.
            Arrays.fill(out.values, 0, count, 0);
            Arrays.fill(out.states, 0, count, (byte) 0);
            for (int i = 0; i < operands.size(); i++) {
                settle(operands.get(i), settling, nullSettles, out, count);
            }
            if (out.hasMarks(count)) {
                for (int i = 0; i < count; i++) {
                    out.states[i] &= (byte) (out.values[i] - 1);
                }
            }
            flip(out.values, settling ^ 1, out.values, count);
        };
        return program.define(
                ColumnType.BOOLEAN, operands.stream().anyMatch(operand -> operand.nullable), loop, operands);
    }

    private static void flip(long[] given, long bit, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = given[i] ^ bit;
        }
    }

    private static void settle(Register operand, int settling, int nullSettles, Register out, int count) {
        if (!operand.hasMarks(count)) {
            long flip = settling ^ 1;
            for (int i = 0; i < count; i++) {
                out.values[i] |= operand.values[i] ^ flip;
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            byte state = operand.states[i];
            out.values[i] |= (isValue(state) & (operand.values[i] ^ settling ^ 1))
                    | (nullSettles & isValue((byte) (state ^ NULL)));
            out.states[i] |= state;
        }
    }
}
