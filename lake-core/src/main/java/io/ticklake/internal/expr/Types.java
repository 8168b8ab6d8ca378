package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.internal.expr.Register.Role;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules by which values of different types meet. */
final class Types {
    static final int MAX_PRECISION = 38;

    private static final List<ColumnType> INTEGERS =
            List.of(ColumnType.INT8, ColumnType.INT16, ColumnType.INT32, ColumnType.INT64);
    private static final List<ColumnType> TIMES =
            List.of(ColumnType.DATE, ColumnType.TIMESTAMP_US, ColumnType.TIMESTAMP_NS);

    private Types() {}

    /** Operands whose types do not suit an operation. The builder adds the expression to the message. */
    static final class Mismatch extends RuntimeException {
        private static final long serialVersionUID = 1;

        Mismatch(String problem) {
            super(problem);
        }
    }

    static boolean isTime(ColumnType type) {
        return TIMES.contains(type);
    }

    static void requireNumber(Register operand) {
        if (!operand.type.isNumeric()) {
            throw new Mismatch("it needs a number, not " + operand.type
                    + (operand.type.equals(ColumnType.BOOLEAN) ? "; CAST(x AS int32) makes a condition 0 or 1" : ""));
        }
    }

    /** The type that all of these can take. */
    static ColumnType common(List<Register> operands) {
        ColumnType common = findCommon(operands);
        if (common == null) {
            throw new Mismatch(operands.stream()
                            .filter(operand -> operand.role != Role.UNTYPED_NULL)
                            .map(operand -> operand.type.toString())
                            .distinct()
                            .collect(Collectors.joining(" and "))
                    + " do not go together; CAST changes a type");
        }
        return common;
    }

    static @Nullable ColumnType findCommon(List<Register> operands) {
        List<Register> typed = operands.stream()
                .filter(operand -> operand.role != Role.UNTYPED_NULL)
                .toList();
        if (typed.isEmpty()) {
            return operands.get(0).type;
        } else if (typed.stream().allMatch(operand -> operand.type.isNumeric())) {
            return commonNumber(typed);
        } else if (typed.stream().allMatch(operand -> isTime(operand.type))) {
            return latest(TIMES, typed.stream().map(operand -> operand.type).toList());
        }
        ColumnType first = typed.get(0).type;
        return typed.stream().allMatch(operand -> operand.type.equals(first)) ? first : null;
    }

    /** The digits before the point that an integer or decimal can have. */
    static int wholeDigits(Register number) {
        if (number.role == Role.WHOLE_NUMERAL) {
            return number.unscaled(0).abs().toString().length();
        }
        return switch (number.type.kind()) {
            case INT8 -> 3;
            case INT16 -> 5;
            case INT32 -> 10;
            case INT64 -> 19;
            default -> number.type.precision() - number.type.scale();
        };
    }

    /** A decimal with room for these digits, or else with all the room there is. */
    static ColumnType decimal(int wholeDigits, int scale) {
        if (scale > MAX_PRECISION) {
            throw new Mismatch("the result would have " + scale + " decimal places, and a decimal has at most "
                    + MAX_PRECISION + "; cast an operand to double");
        }
        return ColumnType.decimal(Math.max(1, Math.min(MAX_PRECISION, wholeDigits + scale)), scale);
    }

    private static ColumnType commonNumber(List<Register> numbers) {
        List<ColumnType> types = numbers.stream().map(number -> number.type).toList();
        if (types.stream().anyMatch(ColumnType::isFloatingPoint)) {
            return types.contains(ColumnType.DOUBLE) ? ColumnType.DOUBLE : ColumnType.FLOAT;
        } else if (!types.stream().allMatch(ColumnType::isInteger)) {
            return decimal(
                    numbers.stream().mapToInt(Types::wholeDigits).max().orElseThrow(),
                    types.stream().mapToInt(ColumnType::scale).max().orElseThrow());
        }
        List<ColumnType> settled = numbers.stream()
                .filter(number -> number.role != Role.WHOLE_NUMERAL)
                .map(number -> number.type)
                .toList();
        ColumnType widest = latest(INTEGERS, settled.isEmpty() ? types : settled);
        int bits = Byte.SIZE << INTEGERS.indexOf(widest);
        boolean numeralsFit = numbers.stream()
                .allMatch(number ->
                        number.role != Role.WHOLE_NUMERAL || number.unscaled(0).bitLength() < bits);
        return numeralsFit ? widest : latest(INTEGERS, types);
    }

    /** Of some types, the one that comes last in an order. */
    private static ColumnType latest(List<ColumnType> order, List<ColumnType> types) {
        return order.get(types.stream().mapToInt(order::indexOf).max().orElseThrow());
    }
}
