package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.Logic.isValue;
import static io.ticklake.internal.expr.Register.FAILED;
import static io.ticklake.internal.expr.Register.NULL;

import io.ticklake.internal.expr.Register.Role;
import io.ticklake.internal.filter.Expression.Operator;
import java.util.List;
import java.util.stream.Stream;

/** What picks one of several values for each row: CASE, {@code coalesce}, {@code least} and {@code greatest}. */
final class Choices {
    private final Program program;
    private final Casts casts;
    private final Comparisons comparisons;

    Choices(Program program, Casts casts, Comparisons comparisons) {
        this.program = program;
        this.casts = casts;
        this.comparisons = comparisons;
    }

    /** The result of the first test that is true. The one further result is for rows that pass none. */
    Register firstTrue(List<Register> tests, List<Register> given) {
        List<Register> results = casts.unify(given);
        Program.Loop loop = (out, count) -> {
            out.copy(results.get(tests.size()), count);
            for (int branch = tests.size() - 1; branch >= 0; branch--) {
                Register test = tests.get(branch);
                Register result = results.get(branch);
                if (out.wide || test.hasMarks(count) || result.hasMarks(count) || out.hasMarks(count)) {
                    takeWhereTrue(test, result, out, count);
                } else {
                    blend(test.values, result.values, out.values, count);
                }
            }
        };
        boolean nullable = results.stream().anyMatch(result -> result.nullable);
        List<Register> inputs = Stream.concat(tests.stream(), results.stream()).toList();
        return program.define(results.get(0).type, nullable, loop, inputs).as(roleOf(given));
    }

    Register coalesce(List<Register> given) {
        List<Register> operands = casts.unify(given);
        Program.Loop loop = (out, count) -> {
            out.copy(operands.get(operands.size() - 1), count);
            for (int place = operands.size() - 2; place >= 0; place--) {
                Register operand = operands.get(place);
                for (int i = 0; i < count; i++) {
                    takeIf(isValue((byte) (operand.states[i] ^ NULL)) ^ 1, operand, out, i);
                }
            }
        };
        return program.define(operands.get(0).type, allNullable(operands), loop, operands)
                .as(roleOf(given));
    }

    /** The operand that beats all others by this comparison. Nulls take no part. */
    Register extreme(List<Register> given, Operator beats) {
        List<Register> operands = casts.unify(given);
        return operands.size() == 1 ? coalesce(given) : best(operands, beats).as(roleOf(given));
    }

    /** By halves, so that a long list nests little. */
    private Register best(List<Register> operands, Operator beats) {
        int half = operands.size() / 2;
        if (half == 0) {
            return operands.get(0);
        }
        Register first = best(operands.subList(0, half), beats);
        Register second = best(operands.subList(half, operands.size()), beats);
        Register wins = comparisons.compareAlike(second, beats, first);
        Program.Loop loop = (out, count) -> {
            out.copy(first, count);
            for (int i = 0; i < count; i++) {
                takeIf((wins.values[i] & isValue(wins.states[i])) | (first.states[i] & NULL), second, out, i);
                out.states[i] |= (byte) (wins.states[i] & FAILED);
            }
        };
        return program.define(first.type, first.nullable && second.nullable, loop, List.of(first, second, wins));
    }

    private static void takeWhereTrue(Register test, Register from, Register out, int count) {
        for (int i = 0; i < count; i++) {
            takeIf(test.values[i] & isValue(test.states[i]), from, out, i);
            out.states[i] |= (byte) (test.states[i] & FAILED);
        }
    }

    /** The same where nothing is null or has failed, which the JIT turns into vector instructions. */
    private static void blend(long[] flags, long[] from, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] ^= (out[i] ^ from[i]) & -flags[i];
        }
    }

    /** Copies a row if the flag is 1, and not if it is 0, without a branch. */
    private static void takeIf(long flag, Register from, Register out, int row) {
        long mask = -flag;
        out.values[row] ^= (out.values[row] ^ from.values[row]) & mask;
        out.states[row] ^= (byte) ((out.states[row] ^ from.states[row]) & mask);
        if (out.wide) {
            out.highs[row] ^= (out.highs[row] ^ from.highs[row]) & mask;
        }
    }

    private static boolean allNullable(List<Register> operands) {
        return operands.stream().allMatch(operand -> operand.nullable);
    }

    private static Role roleOf(List<Register> operands) {
        if (operands.stream().allMatch(operand -> operand.role == Role.UNTYPED_NULL)) {
            return Role.UNTYPED_NULL;
        }
        return operands.stream().anyMatch(Register::isNanoseconds)
                        && operands.stream().allMatch(operand -> operand.type.isInteger())
                ? Role.NANOSECONDS
                : Role.ORDINARY;
    }
}
