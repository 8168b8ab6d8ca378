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
        // Bit 0 is the result if the left is below the right, bit 1 if they are equal, and bit 2 if it is above.
        int results = switch (operator) {
            case LESS -> 0b001;
            case EQUAL -> 0b010;
            case AT_MOST -> 0b011;
            case GREATER -> 0b100;
            case NOT_EQUAL -> 0b101;
            case AT_LEAST -> 0b110;
        };
        Program.Loop loop;
        if (a.wide) {
            loop = (out, count) -> compareWide(a, b, results, out.values, count);
        } else if (a.type.isFloatingPoint()) {
            loop = (out, count) -> compareDoubles(a.values, b.values, results, out.values, count);
        } else if (a.isText() && operator != Operator.EQUAL && operator != Operator.NOT_EQUAL) {
            loop = (out, count) -> compareText(a, b, results, out, count);
        } else {
            loop = (out, count) -> compareLongs(a.values, b.values, results, out.values, count);
        }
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

    private static long result(long a, long b, int results) {
        return (results >> (int) (1 + below(b, a) - below(a, b))) & 1;
    }

    private static void compareLongs(long[] a, long[] b, int results, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = result(a[i], b[i], results);
        }
    }

    private static void compareDoubles(long[] a, long[] b, int results, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = result(rank(a[i]), rank(b[i]), results);
        }
    }

    private static void compareWide(Register a, Register b, int results, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = result(Int128.compare(a.highs[i], a.values[i], b.highs[i], b.values[i]), 0, results);
        }
    }

    private static void compareText(Register a, Register b, int results, Register out, int count) {
        for (int i = 0; i < count; i++) {
            if (out.states[i] == 0) {
                out.values[i] = result(a.texts.compare((int) a.values[i], (int) b.values[i]), 0, results);
            }
        }
    }
}
