package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.Register.bits;
import static io.ticklake.internal.expr.Register.real;

import io.ticklake.ColumnType;
import io.ticklake.internal.batch.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code round}, {@code floor} and {@code ceil}, and the change of scale that they share with casts. */
final class Rounding {
    private static final int MAX_LONG_DIGITS = 18;

    private final Program program;
    private final Casts casts;

    Rounding(Program program, Casts casts) {
        this.program = program;
        this.casts = casts;
    }

    /** Rounds halves away from zero, to a constant number of decimal places, which may be negative. */
    Register round(Register number, Register places) {
        Types.requireNumber(number);
        if (!places.constant
                || !places.type.isInteger()
                || places.states[0] != 0
                || places.values[0] > Types.MAX_PRECISION
                || places.values[0] < -Types.MAX_PRECISION) {
            throw new Types.Mismatch("the decimal places must be a constant whole number from -38 to 38");
        }
        int digits = (int) places.values[0];
        ColumnType type = number.type;
        if (type.isFloatingPoint()) {
            return casts.to(
                    type, program.map(ColumnType.DOUBLE, (out, count) -> round(number, digits, out, count), number));
        } else if (digits >= type.scale()) {
            return casts.written(type, number);
        } else if (digits >= 0) {
            return toScale(number, digits, RoundingMode.HALF_UP);
        }
        ColumnType whole = type.isInteger() ? type : Types.decimal(type.precision() + 1, 0);
        Register units = program.map(whole, shifting(number, digits - type.scale(), RoundingMode.HALF_UP), number);
        return program.map(whole, shifting(units, -digits, RoundingMode.UNNECESSARY), units);
    }

    /** The floor or the ceiling. As in DuckDB, that of an integer is a double. */
    Register whole(Register number, RoundingMode mode) {
        Types.requireNumber(number);
        if (number.type.kind() == ColumnType.Kind.DECIMAL) {
            return toScale(number, 0, mode);
        } else if (number.type.isInteger()) {
            return casts.to(ColumnType.DOUBLE, number);
        }
        Program.Loop loop = (out, count) -> {
            for (int i = 0; i < count; i++) {
                double value = real(number.values[i]);
                out.values[i] = bits(mode == RoundingMode.FLOOR ? Math.floor(value) : Math.ceil(value));
            }
        };
        return program.map(number.type, loop, number);
    }

    /** Multiplies stored numbers by a power of ten. With a negative exponent, it rounds half up, down or up. */
    static Program.Loop shifting(Register in, int exponent, RoundingMode mode) {
        if (exponent >= 0) {
            return (out, count) -> {
                for (int i = 0; i < count; i++) {
                    Int128.scaleUp(in.high(i), in.values[i], exponent, out, i);
                }
            };
        }
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                if (-exponent <= MAX_LONG_DIGITS && in.fitsLong(i)) {
                    long quotient = divide(in.values[i], Values.powerOfTen(-exponent), mode);
                    out.setExact(i, quotient >> 63, quotient);
                } else {
                    out.setExact(
                            i,
                            new BigDecimal(in.unscaled(i), -exponent)
                                    .setScale(0, mode)
                                    .toBigInteger());
                }
            }
        };
    }

    /** The nearest whole number; of two, the one that is further from zero. */
    static double halfUp(double value) {
        double even = Math.rint(value);
        return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
    }

    private Register toScale(Register decimal, int scale, RoundingMode mode) {
        return program.map(
                ColumnType.decimal(decimal.type.precision(), scale),
                shifting(decimal, scale - decimal.type.scale(), mode),
                decimal);
    }

    private static long divide(long value, long divisor, RoundingMode mode) {
        long quotient = value / divisor;
        long rest = value - quotient * divisor;
        return switch (mode) {
            case FLOOR -> rest < 0 ? quotient - 1 : quotient;
            case CEILING -> rest > 0 ? quotient + 1 : quotient;
            default -> Math.abs(rest) >= divisor / 2 ? quotient + Long.signum(rest) : quotient;
        };
    }

    private static void round(Register in, int digits, Register out, int count) {
        double factor = Int128.powerOfTen(Math.abs(digits));
        for (int i = 0; i < count; i++) {
            double value = real(in.values[i]);
            double rounded = digits >= 0 ? halfUp(value * factor) / factor : halfUp(value / factor) * factor;
            out.values[i] = bits(Double.isFinite(rounded) ? rounded : value);
        }
    }
}
