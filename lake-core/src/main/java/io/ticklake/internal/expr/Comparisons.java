package io.ticklake.internal.expr;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.internal.Key;
import io.ticklake.internal.filter.Binder;
import io.ticklake.internal.filter.Expression.Operator;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Spans;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Comparisons. Against a constant they follow the rules of a plain filter, so it makes no difference whether a test is
 * computed or prunes. Two computed values are compared in their common type.
 */
final class Comparisons {
    private static final long INFINITY_BITS = Register.bits(Double.POSITIVE_INFINITY);

    private final Program program;
    private final Casts casts;
    private final Session session;

    Comparisons(Program program, Casts casts, Session session) {
        this.program = program;
        this.casts = casts;
        this.session = session;
    }

    /** The value of a computed constant, if it can stand as a literal in a comparison with something that varies. */
    static @Nullable Object constantAgainst(Register varying, Register other) {
        return other.constant && !varying.constant && Types.findCommon(List.of(varying, other)) != null
                ? other.literal(0)
                : null;
    }

    /** True where the operand compares so with any of these normalised values. */
    Register withValues(Register given, Operator operator, List<Object> values) {
        if (given.role == Register.Role.UNTYPED_NULL && !values.isEmpty()) {
            return casts.to(ColumnType.BOOLEAN, given);
        }
        Column subject = Column.optional(String.valueOf(given.source), given.type);
        KeySet keys = KeySet.union(values.stream()
                .map(value -> given.isNanoseconds() && value instanceof String text
                        ? BigDecimal.valueOf(Spans.parseNanos(text))
                        : value)
                .map(value -> Binder.keys(subject, operator, value, session))
                .toList());
        return program.map(ColumnType.BOOLEAN, Membership.of(given, keys), given);
    }

    Register compare(Register left, Operator operator, Register right) {
        Object value = constantAgainst(left, right);
        if (value != null) {
            return withValues(left, operator, List.of(value));
        } else if (constantAgainst(right, left) != null) {
            return compare(right, operator.mirrored(), left);
        }
        List<Register> sides = casts.unify(List.of(left, right));
        return compareAlike(sides.get(0), operator, sides.get(1));
    }

    /** Compares two registers of one type. */
    Register compareAlike(Register a, Operator operator, Register b) {
        Program.Loop loop = switch (operator) {
            case EQUAL -> differs(a, b, 1);
            case NOT_EQUAL -> differs(a, b, 0);
            case LESS -> less(a, b, 0);
            case AT_LEAST -> less(a, b, 1);
            case GREATER -> less(b, a, 0);
            case AT_MOST -> less(b, a, 1);
        };
        return program.map(ColumnType.BOOLEAN, loop, a, b);
    }

    /** 1 if the first is less, otherwise 0. It takes no branch, which prices would often make the processor mispredict. */
    static long below(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
    }

    /** {@link Key#rank} of a double's bits, with no branch on its sign. */
    static long rank(long bits) {
        long magnitude = bits & Long.MAX_VALUE;
        long sign = bits >> 63;
        return magnitude > INFINITY_BITS ? Key.NAN_RANK : (magnitude ^ sign) - sign;
    }

    /** The loop for {@code a < b}, or for its opposite if {@code negated} is 1. */
    private static Program.Loop less(Register a, Register b, long negated) {
        if (a.wide) {
            return (out, count) -> lessWide(a, b, negated, out.values, count);
        } else if (a.isText()) {
            return (out, count) -> lessText(a, b, negated, out, count);
        }
        boolean floating = a.type.isFloatingPoint();
        return (out, count) -> less(a.values, b.values, floating, negated, out.values, count);
    }

    /** The loop for {@code a <> b}, or for its opposite. Equal text has equal ids. */
    private static Program.Loop differs(Register a, Register b, long negated) {
        boolean floating = a.type.isFloatingPoint();
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                long changed = floating
                        ? rank(a.values[i]) ^ rank(b.values[i])
                        : (a.values[i] ^ b.values[i]) | (a.high(i) ^ b.high(i));
                out.values[i] = ((changed | -changed) >>> 63) ^ negated;
            }
        };
    }

    private static void less(long[] a, long[] b, boolean floating, long negated, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = (floating ? below(rank(a[i]), rank(b[i])) : below(a[i], b[i])) ^ negated;
        }
    }

    private static void lessWide(Register a, Register b, long negated, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = (Int128.compare(a.highs[i], a.values[i], b.highs[i], b.values[i]) >>> 31) ^ negated;
        }
    }

    private static void lessText(Register a, Register b, long negated, Register out, int count) {
        for (int i = 0; i < count; i++) {
            if (out.states[i] == 0) {
                out.values[i] = (a.texts.compare((int) a.values[i], (int) b.values[i]) >>> 31) ^ negated;
            }
        }
    }
}
