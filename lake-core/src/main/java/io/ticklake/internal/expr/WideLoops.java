package io.ticklake.internal.expr;

import io.ticklake.internal.filter.Infix;

/**
 * Arithmetic whose result is a wide decimal; the operands may be narrow. A sum that wraps around has more than 38 digits,
 * and so fails like any other that is too large.
 */
final class WideLoops {
    private WideLoops() {}

    static Program.Loop of(Register a, Infix infix, Register b) {
        return switch (infix) {
            case ADD -> (out, count) -> add(a, b, out, count);
            case SUBTRACT -> (out, count) -> subtract(a, b, out, count);
            case MULTIPLY -> (out, count) -> multiply(a, b, out, count);
            case REMAINDER -> (out, count) -> remainder(a, b, out, count);
            default -> throw new IllegalArgumentException("Decimals have no " + infix);
        };
    }

    private static void add(Register a, Register b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            long x = a.values[i];
            long y = b.values[i];
            long carry = ((x & y) | ((x | y) & ~(x + y))) >>> 63;
            out.setExact(i, a.high(i) + b.high(i) + carry, x + y);
        }
    }

    private static void subtract(Register a, Register b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            long x = a.values[i];
            long y = b.values[i];
            long borrow = ((~x & y) | ((~x | y) & (x - y))) >>> 63;
            out.setExact(i, a.high(i) - b.high(i) - borrow, x - y);
        }
    }

    private static void multiply(Register a, Register b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            Int128.multiply(a.high(i), a.values[i], b.high(i), b.values[i], out, i);
        }
    }

    private static void remainder(Register a, Register b, Register out, int count) {
        for (int i = 0; i < count; i++) {
            if ((b.high(i) | b.values[i]) == 0) {
                out.states[i] |= Register.NULL;
            } else if (a.fitsLong(i) && b.fitsLong(i)) {
                long rest = a.values[i] % b.values[i];
                out.setExact(i, rest >> 63, rest);
            } else {
                out.setExact(i, a.unscaled(i).remainder(b.unscaled(i)));
            }
        }
    }
}
