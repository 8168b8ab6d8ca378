package io.ticklake.internal.expr;

import static io.ticklake.internal.expr.Register.bits;
import static io.ticklake.internal.expr.Register.real;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.internal.expr.Register.Role;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Changes of type, written or implied. A value that the new type cannot hold fails. */
final class Casts {
    private final Program program;
    private final Session session;

    Casts(Program program, Session session) {
        this.program = program;
        this.session = session;
    }

    /** The operands in their common type. */
    List<Register> unify(List<Register> operands) {
        ColumnType common = Types.common(operands);
        return operands.stream().map(operand -> to(common, operand)).toList();
    }

    /** The operand in a type, as a register with no role but the ordinary one. */
    Register written(ColumnType type, Register operand) {
        return operand.type.equals(type) && operand.role != Role.ORDINARY
                ? program.map(type, (out, count) -> out.copy(operand, count), operand)
                : to(type, operand);
    }

    Register to(ColumnType type, Register operand) {
        if (operand.type.equals(type)) {
            return operand;
        }
        return operand.role == Role.UNTYPED_NULL
                ? new Constants(program).nullOf(type)
                : program.map(type, loop(operand, type), operand);
    }

    private Program.Loop loop(Register in, ColumnType to) {
        ColumnType from = in.type;
        if (from.equals(ColumnType.STRING) && !to.equals(ColumnType.BINARY)) {
            return TextCasts.parsing(in, to, session);
        } else if (to.equals(ColumnType.STRING) && TextCasts.canPrint(from)) {
            return TextCasts.printing(in, program.texts);
        } else if (Types.isTime(from) && Types.isTime(to)) {
            return Clock.converting(in, to, session);
        } else if (!isNumberOrBoolean(from) || !isNumberOrBoolean(to)) {
            throw new Types.Mismatch(from + " cannot be cast to " + to);
        } else if (to.equals(ColumnType.BOOLEAN)) {
            return (out, count) -> toBoolean(in, out, count);
        } else if (to.equals(ColumnType.FLOAT)) {
            return (out, count) -> toFloat(in, out, count);
        } else if (to.equals(ColumnType.DOUBLE)) {
            return (out, count) -> toDouble(in, out, count);
        } else if (from.isFloatingPoint()) {
            return (out, count) -> toExact(in, out, count);
        } else if (to.equals(ColumnType.INT64) && from.isInteger()) {
            return (out, count) -> System.arraycopy(in.values, 0, out.values, 0, count);
        }
        return Rounding.shifting(in, to.scale() - from.scale(), RoundingMode.HALF_UP);
    }

    private static boolean isNumberOrBoolean(ColumnType type) {
        return type.isNumeric() || type.equals(ColumnType.BOOLEAN);
    }

    private static void toBoolean(Register in, Register out, int count) {
        boolean floating = in.type.isFloatingPoint();
        for (int i = 0; i < count; i++) {
            boolean zero = floating ? real(in.values[i]) == 0 : (in.values[i] | in.high(i)) == 0;
            out.values[i] = zero ? 0 : 1;
        }
    }

    private static void toDouble(Register in, Register out, int count) {
        long[] given = in.values;
        long[] result = out.values;
        int scale = in.type.scale();
        if (in.type.isFloatingPoint()) {
            System.arraycopy(given, 0, result, 0, count);
        } else if (in.type.kind() == ColumnType.Kind.DECIMAL) {
            for (int i = 0; i < count; i++) {
                result[i] = bits(Int128.toDouble(in.high(i), given[i], scale));
            }
        } else {
            for (int i = 0; i < count; i++) {
                result[i] = bits((double) given[i]);
            }
        }
    }

    private static void toFloat(Register in, Register out, int count) {
        toDouble(in, out, count);
        for (int i = 0; i < count; i++) {
            double value = real(out.values[i]);
            out.values[i] = bits((float) value);
            if (Float.isInfinite((float) value) && Double.isFinite(value)) {
                out.fail(i);
            }
        }
    }

    /** A half goes to the even integer, but to the decimal that is further from zero, as in DuckDB. */
    private static void toExact(Register in, Register out, int count) {
        boolean whole = out.type.isInteger();
        double factor = Int128.powerOfTen(out.type.scale());
        for (int i = 0; i < count; i++) {
            double value = real(in.values[i]);
            double unscaled = whole ? Math.rint(value) : Rounding.halfUp(value * factor);
            if (Math.abs(unscaled) < 0x1p63) {
                out.setExact(i, (long) unscaled >> 63, (long) unscaled);
            } else if (Math.abs(unscaled) < 0x1p127) {
                out.setExact(i, new BigDecimal(unscaled).toBigInteger());
            } else {
                out.fail(i);
            }
        }
    }
}
