package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.Expression;
import io.ticklake.internal.filter.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of one part of an expression for a chunk of rows.
 *
 * <p>Every type is held in longs, so that choosing and remembering are written once: booleans as 0 or 1, floats and doubles
 * as the bits of a double, text as ids in the program's pool, and all else as it is stored. Wide decimals have their upper
 * 64 bits in {@link #highs}.
 *
 * <p>A row that overflows throws nothing, but is marked {@link #FAILED}. The mark spreads as a null does, and is an error
 * only if it reaches the result. So every branch can be computed for every row. The value of a marked row means nothing.
 */
final class Register {
    static final byte NULL = 1;
    static final byte FAILED = 2;

    private static final byte[] UNMARKED = new byte[Program.MAX_CHUNK_ROWS];

    /** What is known of a value beyond its type. */
    enum Role {
        ORDINARY,
        /** A length of time or a time of day, which can be compared with text such as '5s' or '09:30'. */
        NANOSECONDS,
        /** An integer as it was written, which takes the type of its neighbours if it fits. */
        WHOLE_NUMERAL,
        /** NULL as it was written, which takes any type. */
        UNTYPED_NULL
    }

    final ColumnType type;
    final boolean nullable;
    final boolean wide;
    final long[] values;
    final long[] highs;

    /** For each row 0, or the marks {@link #NULL} and {@link #FAILED}, of which the second outweighs the first. */
    final byte[] states;

    final BytesPool texts;
    private final List<Register> inputs;

    /** The largest value of a whole or narrow decimal type. */
    private final long max;

    /** Whether it was filled once and for all when it was compiled. */
    boolean constant;

    Role role = Role.ORDINARY;

    /** What it computes, for messages; null if it is only a step on the way, such as an implicit cast. */
    @Nullable
    Expression source;

    Register(ColumnType type, boolean nullable, int rows, BytesPool texts, List<Register> inputs) {
        this.type = type;
        this.nullable = nullable;
        this.texts = texts;
        this.inputs = inputs;
        wide = WideDecimals.isWide(type);
        values = new long[rows];
        highs = new long[wide ? rows : 0];
        states = new byte[rows];
        max = switch (type.kind()) {
            case INT8 -> Byte.MAX_VALUE;
            case INT16 -> Short.MAX_VALUE;
            case INT32, DATE -> Integer.MAX_VALUE;
            case DECIMAL -> wide ? Long.MAX_VALUE : Values.powerOfTen(type.precision()) - 1;
            default -> Long.MAX_VALUE;
        };
    }

    static double real(long bits) {
        return Double.longBitsToDouble(bits);
    }

    static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    Register as(Role newRole) {
        role = newRole;
        return this;
    }

    boolean isNanoseconds() {
        return role == Role.NANOSECONDS;
    }

    boolean isText() {
        return type.equals(ColumnType.STRING) || type.equals(ColumnType.BINARY);
    }

    /** The upper 64 bits of an integer or decimal of any width. */
    long high(int row) {
        return wide ? highs[row] : values[row] >> 63;
    }

    boolean fitsLong(int row) {
        return !wide || highs[row] == values[row] >> 63;
    }

    BigInteger unscaled(int row) {
        return Int128.toBigInteger(high(row), values[row]);
    }

    /** Sets an integer or an unscaled decimal, or marks the row as failed if the type cannot hold it. */
    void setExact(int row, long high, long low) {
        values[row] = low;
        boolean fits;
        if (wide) {
            highs[row] = high;
            fits = high == low >> 63 || Int128.hasAtMost(type.precision(), high, low);
        } else {
            fits = high == low >> 63 && low <= max && low >= (type.precision() > 0 ? -max : ~max);
        }
        if (!fits) {
            fail(row);
        }
    }

    void setExact(int row, BigInteger unscaled) {
        if (unscaled.bitLength() >= 2 * Long.SIZE) {
            fail(row);
        } else {
            setExact(row, unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        }
    }

    /** Marks a row as failed, unless it is null and its value was computed from nothing. */
    void fail(int row) {
        if (states[row] == 0) {
            states[row] = FAILED;
        }
    }

    /** Takes the first rows of a register of the same type. */
    void copy(Register other, int count) {
        System.arraycopy(other.values, 0, values, 0, count);
        System.arraycopy(other.highs, 0, highs, 0, wide ? count : 0);
        System.arraycopy(other.states, 0, states, 0, count);
    }

    /** Gives each row the marks of all inputs. */
    void inheritStates(int count) {
        System.arraycopy(inputs.get(0).states, 0, states, 0, count);
        for (int input = 1; input < inputs.size(); input++) {
            byte[] theirs = inputs.get(input).states;
            for (int i = 0; i < count; i++) {
                states[i] |= theirs[i];
            }
        }
    }

    boolean hasMarks(int count) {
        return !Arrays.equals(states, 0, count, UNMARKED, 0, count);
    }

    /** A row's value as one of the normalised {@link Literals}, or null if it is marked. */
    @Nullable
    Object literal(int row) {
        long value = values[row];
        return states[row] != 0
                ? null
                : Literals.normalise(
                        switch (type.kind()) {
                            case BOOLEAN -> Boolean.valueOf(value != 0);
                            case FLOAT, DOUBLE -> Double.valueOf(real(value));
                            case STRING -> texts.stringOf((int) value);
                            case BINARY -> texts.copyOf((int) value);
                            case DATE -> LocalDate.ofEpochDay(value);
                            case TIMESTAMP_US, TIMESTAMP_NS -> Times.toInstant(value, type);
                            case INT8, INT16, INT32, INT64, DECIMAL -> new BigDecimal(unscaled(row), type.scale());
                        });
    }

    void throwIfFailed(int count) {
        if (hasMarks(count)) {
            for (int row = 0; row < count; row++) {
                if (states[row] >= FAILED) {
                    throw failure(row, source);
                }
            }
        }
    }

    /** Follows the mark back to where it began, and names the innermost expression around that. */
    private InvalidInputException failure(int row, @Nullable Expression around) {
        Expression named = source == null ? around : source;
        for (Register input : inputs) {
            if (input.states[row] >= FAILED) {
                return input.failure(row, named);
            }
        }
        String given = inputs.stream()
                .map(input -> input.literal(row))
                .filter(Objects::nonNull)
                .map(Literals::print)
                .collect(Collectors.joining(" and "));
        boolean arithmetic = type.isNumeric() && named instanceof Expression.Binary;
        return new InvalidInputException(
                "Cannot compute " + named + ": " + (given.isEmpty() ? "" : "for " + given + ", ")
                        + "the result does not fit " + type
                        + (arithmetic ? ". Cast an operand to double, or leave such rows out with CASE" : ""));
    }
}
