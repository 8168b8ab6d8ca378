package io.ticklake.internal.expr;

import io.ticklake.internal.filter.Infix;

/** Arithmetic on integers, times and narrow decimals. An overflow fails, and a division by zero is null. */
final class LongLoops {
    private LongLoops() {}

    static Program.Loop of(Register left, Infix infix, Register right) {
        long[] a = left.values;
        long[] b = right.values;
        return switch (infix) {
            case ADD -> (out, count) -> add(a, b, out, count);
            case SUBTRACT -> (out, count) -> subtract(a, b, out, count);
            case MULTIPLY -> (out, count) -> multiply(a, b, out, count);
            case QUOTIENT -> (out, count) -> quotient(a, b, out, count);
            case REMAINDER -> (out, count) -> remainder(a, b, out, count);
            case BIT_AND -> (out, count) -> and(a, b, out.values, count);
            case BIT_OR -> (out, count) -> or(a, b, out.values, count);
            case SHIFT_LEFT -> (out, count) -> shiftLeft(a, b, out, count);
            case SHIFT_RIGHT -> (out, count) -> shiftRight(a, b, out.values, count);
            case DIVIDE -> throw new IllegalArgumentException("Only doubles have " + infix);
        };
    }

    private static void add(long[] a, long[] b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            long sum = a[i] + b[i];
            out.values[i] = sum;
            if (((a[i] ^ sum) & (b[i] ^ sum)) < 0) {
                out.fail(i);
            }
        }
    }

    private static void subtract(long[] a, long[] b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            long difference = a[i] - b[i];
            out.values[i] = difference;
            if (((a[i] ^ b[i]) & (a[i] ^ difference)) < 0) {
                out.fail(i);
            }
        }
    }

    private static void multiply(long[] a, long[] b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            long product = a[i] * b[i];
            out.values[i] = product;
            if (Math.multiplyHigh(a[i], b[i]) != product >> 63) {
                out.fail(i);
            }
        }
    }

    private static void quotient(long[] a, long[] b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            if (b[i] == 0) {
                out.states[i] |= Register.NULL;
            } else if (b[i] == -1 && a[i] == Long.MIN_VALUE) {
                out.fail(i);
            } else {
                out.values[i] = areSmall(a[i], b[i]) ? (int) a[i] / (int) b[i] : a[i] / b[i];
            }
        }
    }

    private static void remainder(long[] a, long[] b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            if (b[i] == 0) {
                out.states[i] |= Register.NULL;
            } else {
                out.values[i] = areSmall(a[i], b[i]) ? (int) a[i] % (int) b[i] : a[i] % b[i];
            }
        }
    }

    /** Many processors divide ints several times as fast as longs. */
    private static boolean areSmall(long a, long b) {
        return (a | b) >>> 31 == 0;
    }

    private static void and(long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = a[i] & b[i];
        }
    }

    private static void or(long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = a[i] | b[i];
        }
    }

    /** As in DuckDB, a negative operand fails, and so does a bit that would reach the sign. */
    private static void shiftLeft(long[] a, long[] b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            out.values[i] = a[i] << b[i];
            if (b[i] < 0 || (a[i] != 0 && b[i] >= Long.numberOfLeadingZeros(a[i]))) {
                out.fail(i);
            }
        }
    }

    private static void shiftRight(long[] a, long[] b, long[] result, int count) {
        for (int i = 0; i < count; i++) {
            result[i] = b[i] < 0 || b[i] >= Long.SIZE ? 0 : a[i] >> b[i];
        }
    }
}
