package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.expr.Register.Role;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;

/** Gives each value that an expression spells out its type and a register. */
final class Constants {
    private final Program program;

    Constants(Program program) {
        this.program = program;
    }

    Register of(ColumnType type, long value) {
        return program.define(type, false, (out, count) -> Arrays.fill(out.values, value), List.of());
    }

    Register nullOf(ColumnType type) {
        return program.define(type, true, (out, count) -> Arrays.fill(out.states, Register.NULL), List.of());
    }

    /** As in SQL, a point makes a decimal and an exponent a double. So do more digits than a decimal has. */
    Register numeral(String text) {
        BigDecimal number = new BigDecimal(text);
        int digits = Math.max(number.precision(), number.scale());
        if (text.contains("e") || text.contains("E") || digits > Types.MAX_PRECISION) {
            return of(ColumnType.DOUBLE, Register.bits(Double.parseDouble(text)));
        }
        BigInteger unscaled = number.unscaledValue();
        if (text.contains(".") || unscaled.bitLength() >= Long.SIZE) {
            return exact(ColumnType.decimal(digits, number.scale()), unscaled);
        }
        return exact(unscaled.bitLength() < Integer.SIZE ? ColumnType.INT32 : ColumnType.INT64, unscaled)
                .as(Role.WHOLE_NUMERAL);
    }

    Register literal(Object value) {
        if (value instanceof Boolean truth) {
            return of(ColumnType.BOOLEAN, truth ? 1 : 0);
        } else if (value instanceof Double notFinite) {
            return of(ColumnType.DOUBLE, Register.bits(notFinite));
        } else if (value instanceof String text) {
            return text(ColumnType.STRING, Values.utf8(text));
        } else if (value instanceof Key.Bytes bytes) {
            return text(ColumnType.BINARY, bytes.asBytes());
        } else if (value instanceof LocalDate date) {
            return exact(ColumnType.DATE, BigInteger.valueOf(date.toEpochDay()));
        } else if (value instanceof Instant time) {
            ColumnType type = time.truncatedTo(ChronoUnit.MICROS).equals(time)
                    ? ColumnType.TIMESTAMP_US
                    : ColumnType.TIMESTAMP_NS;
            return exact(type, Times.toUnits(time, type).toBigInteger());
        } else if (value instanceof Duration span) {
            return of(ColumnType.INT64, span.toNanos()).as(Role.NANOSECONDS);
        } else if (value instanceof LocalTime time) {
            return of(ColumnType.INT64, time.toNanoOfDay()).as(Role.NANOSECONDS);
        }
        return numeral(value.toString());
    }

    private Register text(ColumnType type, byte[] bytes) {
        return of(type, program.texts.pool.intern(bytes, 0, bytes.length));
    }

    private Register exact(ColumnType type, BigInteger unscaled) {
        Program.Loop fill = (out, count) -> {
            out.setExact(0, unscaled);
            Arrays.fill(out.values, out.values[0]);
            Arrays.fill(out.highs, out.high(0));
            Arrays.fill(out.states, out.states[0]);
        };
        return program.define(type, false, fill, List.of());
    }
}
