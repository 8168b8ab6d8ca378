package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.internal.Times;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.expr.Register.Role;
import io.ticklake.internal.filter.Infix;
import java.math.RoundingMode;
import java.util.List;

/**
 * Chooses the type and the loop for each {@link Infix}. Integers are computed as int64 and floats as doubles. A decimal
 * result has all the digits that it can need, up to 38.
 */
final class Arithmetic {
    private final Program program;
    private final Casts casts;

    Arithmetic(Program program, Casts casts) {
        this.program = program;
        this.casts = casts;
    }

    Register apply(Register left, Infix infix, Register right) {
        if (Types.isTime(left.type) || Types.isTime(right.type)) {
            return onTimes(left, infix, right);
        }
        boolean integers = left.type.isInteger() && right.type.isInteger();
        if (!integers) {
            refuseIfForIntegers(infix, left.type.isInteger() ? right.type : left.type);
        }
        Types.requireNumber(left);
        Types.requireNumber(right);
        if (infix == Infix.DIVIDE || left.type.isFloatingPoint() || right.type.isFloatingPoint()) {
            Register a = casts.to(ColumnType.DOUBLE, left);
            Register b = casts.to(ColumnType.DOUBLE, right);
            return map(ColumnType.DOUBLE, infix, DoubleLoops.of(a, infix, b), a, b);
        } else if (integers) {
            return onLongs(ColumnType.INT64, left, infix, right)
                    .as(givesNanoseconds(left, infix, right) ? Role.NANOSECONDS : Role.ORDINARY);
        }
        return onDecimals(left, infix, right);
    }

    private static void refuseIfForIntegers(Infix infix, ColumnType given) {
        String advice = switch (infix) {
            case QUOTIENT -> "; write floor(a / b)";
            case BIT_AND, BIT_OR -> "; conditions are joined by AND and OR";
            case SHIFT_LEFT, SHIFT_RIGHT -> "";
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER -> null;
        };
        if (advice != null) {
            throw new Types.Mismatch(infix + " needs integers, not " + given + advice);
        }
    }

    private static boolean givesNanoseconds(Register left, Infix infix, Register right) {
        return switch (infix) {
            case ADD, SUBTRACT, MULTIPLY, REMAINDER -> left.isNanoseconds() || right.isNanoseconds();
            case QUOTIENT -> left.isNanoseconds() && !right.isNanoseconds();
            case DIVIDE, BIT_AND, BIT_OR, SHIFT_LEFT, SHIFT_RIGHT -> false;
        };
    }

    private Register onDecimals(Register left, Infix infix, Register right) {
        int leftDigits = Types.wholeDigits(left);
        int rightDigits = Types.wholeDigits(right);
        if (infix == Infix.MULTIPLY) {
            return onExact(
                    Types.decimal(leftDigits + rightDigits, left.type.scale() + right.type.scale()),
                    left,
                    infix,
                    right);
        }
        int scale = Math.max(left.type.scale(), right.type.scale());
        ColumnType type = Types.decimal(Math.max(leftDigits, rightDigits) + (infix == Infix.REMAINDER ? 0 : 1), scale);
        return onExact(
                type,
                left.type.scale() == scale ? left : casts.to(type, left),
                infix,
                right.type.scale() == scale ? right : casts.to(type, right));
    }

    private Register onExact(ColumnType type, Register left, Infix infix, Register right) {
        return WideDecimals.isWide(type)
                ? map(type, infix, WideLoops.of(left, infix, right), left, right)
                : onLongs(type, left, infix, right);
    }

    private Register onLongs(ColumnType type, Register left, Infix infix, Register right) {
        return map(type, infix, LongLoops.of(left, infix, right), left, right);
    }

    private Register map(ColumnType type, Infix infix, Program.Loop loop, Register left, Register right) {
        boolean divides = infix == Infix.DIVIDE || infix == Infix.QUOTIENT || infix == Infix.REMAINDER;
        // Shifted, so that the double -0.0 counts as zero.
        boolean neverZero = right.constant && right.values[0] << 1 != 0;
        return program.mapOrNull(type, divides && !neverZero, loop, left, right);
    }

    private Register onTimes(Register left, Infix infix, Register right) {
        if (infix == Infix.ADD && !Types.isTime(left.type)) {
            return onTimes(right, infix, left);
        } else if (infix == Infix.SUBTRACT && Types.isTime(left.type) && Types.isTime(right.type)) {
            return difference(casts.unify(List.of(left, right)));
        } else if ((infix == Infix.ADD || infix == Infix.SUBTRACT) && Types.isTime(left.type)) {
            if (right.isNanoseconds()) {
                return moved(left, infix, right);
            } else if (left.type.equals(ColumnType.DATE) && right.type.isInteger()) {
                return scaled(ColumnType.DATE, onLongs(ColumnType.INT64, left, infix, right), 0);
            }
        }
        throw new Types.Mismatch("there is no " + left.type + " " + infix + " " + right.type
                + "; times can be subtracted, and moved by a length of time such as INTERVAL '5s'");
    }

    /** Days between dates, or nanoseconds between timestamps. */
    private Register difference(List<Register> times) {
        ColumnType type = times.get(0).type;
        Register units = onLongs(ColumnType.INT64, times.get(0), Infix.SUBTRACT, times.get(1));
        if (type.equals(ColumnType.DATE)) {
            return units;
        }
        return (Times.nanosPerUnit(type) == 1 ? units : scaled(ColumnType.INT64, units, 3)).as(Role.NANOSECONDS);
    }

    /** The result is in microseconds only if it is sure to be a whole number of them. */
    private Register moved(Register time, Infix infix, Register nanos) {
        boolean micros = !time.type.equals(ColumnType.TIMESTAMP_NS) && nanos.constant && nanos.values[0] % 1000 == 0;
        ColumnType type = micros ? ColumnType.TIMESTAMP_US : ColumnType.TIMESTAMP_NS;
        return onLongs(type, casts.to(type, time), infix, micros ? scaled(ColumnType.INT64, nanos, -3) : nanos);
    }

    private Register scaled(ColumnType type, Register number, int exponent) {
        return program.map(type, Rounding.shifting(number, exponent, RoundingMode.FLOOR), number);
    }
}
