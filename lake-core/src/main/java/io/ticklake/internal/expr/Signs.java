package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.internal.expr.Register.Role;

/** The minus sign, {@code abs} and {@code sign}. The first two keep their operand's type. */
final class Signs {
    private final Program program;

    Signs(Program program) {
        this.program = program;
    }

    Register negate(Register number) {
        return flipped(number, true);
    }

    Register abs(Register number) {
        return flipped(number, false);
    }

    /** -1, 0 or 1; 0 for NaN. */
    Register sign(Register number) {
        Types.requireNumber(number);
        boolean floating = number.type.isFloatingPoint();
        Program.Loop loop = (out, count) -> {
            for (int i = 0; i < count; i++) {
                long value = number.values[i];
                out.values[i] = floating
                        ? (long) Math.signum(Register.real(value))
                        : Long.signum(number.high(i) | (value == 0 ? 0 : 1));
            }
        };
        return program.map(ColumnType.INT8, loop, number);
    }

    /** Changes the sign of the negative values, and perhaps of the others too. */
    private Register flipped(Register number, boolean all) {
        Types.requireNumber(number);
        Program.Loop loop = number.type.isFloatingPoint()
                ? (out, count) -> flipDoubles(number.values, all, out.values, count)
                : (out, count) -> flipExact(number, all, out, count);
        return program.map(number.type, loop, number).as(number.isNanoseconds() ? Role.NANOSECONDS : Role.ORDINARY);
    }

    private static void flipDoubles(long[] given, boolean all, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = all ? given[i] ^ Long.MIN_VALUE : given[i] & Long.MAX_VALUE;
        }
    }

    private static void flipExact(Register in, boolean all, Register out, int count) {
        for (int i = 0; i < count; i++) {
            long high = in.high(i);
            long low = in.values[i];
            boolean flip = all || high < 0;
            out.setExact(i, flip ? Int128.negatedHigh(high, low) : high, flip ? -low : low);
        }
    }
}
