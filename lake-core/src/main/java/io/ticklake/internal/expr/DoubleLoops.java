package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.Register.bits;
import static io.ticklake.internal.expr.Register.real;

import io.ticklake.internal.filter.Infix;

/**
 * Arithmetic on doubles. What has no value, such as a division by zero, is null: an infinity would spoil every sum, and
 * NaN would pass every test for a large value.
 */
final class DoubleLoops {
    private DoubleLoops() {}

    static Program.Loop of(Register left, Infix infix, Register right) {
        long[] a = left.values;
        long[] b = right.values;
        return switch (infix) {
            case ADD -> (out, count) -> add(a, b, out.values, count);
            case SUBTRACT -> (out, count) -> subtract(a, b, out.values, count);
            case MULTIPLY -> (out, count) -> multiply(a, b, out.values, count);
            case DIVIDE -> (out, count) -> divide(a, b, out.values, out.states, count);
            case REMAINDER -> (out, count) -> remainder(a, b, out.values, out.states, count);
            default -> throw new IllegalArgumentException("Doubles have no " + infix);
        };
    }

    static void ln(long[] given, long[] result, byte[] states, int count) {
        for (int i = 0; i < count; i++) {
            double value = real(given[i]);
            result[i] = bits(Math.log(value));
            if (value <= 0) {
                states[i] |= Register.NULL;
            }
        }
    }

    static void sqrt(long[] given, long[] result, byte[] states, int count) {
        for (int i = 0; i < count; i++) {
            double value = real(given[i]);
            result[i] = bits(Math.sqrt(value));
            if (value < 0) {
                states[i] |= Register.NULL;
            }
        }
    }

    static void exp(long[] given, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = bits(Math.exp(real(given[i])));
        }
    }

    private static void add(long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = bits(real(a[i]) + real(b[i]));
        }
    }

    private static void subtract(long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = bits(real(a[i]) - real(b[i]));
        }
    }

    private static void multiply(long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = bits(real(a[i]) * real(b[i]));
        }
    }

    private static void divide(long[] a, long[] b, long[] result, byte[] states, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = bits(real(a[i]) / real(b[i]));
            if (real(b[i]) == 0) {
                states[i] |= Register.NULL;
            }
        }
    }

    private static void remainder(long[] a, long[] b, long[] result, byte[] states, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = bits(real(a[i]) % real(b[i]));
            if (real(b[i]) == 0) {
                states[i] |= Register.NULL;
            }
        }
    }
}
