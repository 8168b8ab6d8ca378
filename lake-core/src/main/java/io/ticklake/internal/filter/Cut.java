package io.ticklake.internal.filter;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EpochNanos;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.WideDecimals;
import io.ticklake.internal.batch.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/**
 * Where a filter's value falls among the keys of a column. The two sets are equal if no key has that value, as for 1.5
 * among integers, which is how a comparison stays exact without rounding.
 */
record Cut(KeySet atOrAbove, KeySet above) {
    private static final Cut BELOW_ALL = new Cut(KeySet.FULL, KeySet.FULL);
    private static final Cut ABOVE_ALL = new Cut(KeySet.EMPTY, KeySet.EMPTY);
    private static final int MAX_DIGITS = 38;
    private static final int MAX_YEAR = 999_999;

    static Cut of(Column column, Object literal, Session session) {
        ColumnType type = column.type();
        boolean temporal = type.isTimestamp() || type.kind() == ColumnType.Kind.DATE;
        Object value = temporal && literal instanceof String text ? Literals.parseTime(text) : literal;
        if (value instanceof LocalDate date && temporal) {
            if (Math.abs(date.getYear()) > MAX_YEAR) {
                return date.getYear() < 0 ? BELOW_ALL : ABOVE_ALL;
            }
            return type.isTimestamp()
                    ? among(type, Times.toUnits(session.start(date), type), 0)
                    : at(Key.of(date.toEpochDay()));
        } else if (value instanceof Instant time && type.isTimestamp()) {
            return among(type, Times.toUnits(time, type), 0);
        } else if (value instanceof BigDecimal nanos && type.isTimestamp()) {
            EpochNanos.checkCompared(nanos);
            return among(type, nanos, type.equals(ColumnType.TIMESTAMP_US) ? -3 : 0);
        } else if (value instanceof Number number && type.isFloatingPoint()) {
            return at(Key.ofDouble(type.equals(ColumnType.FLOAT) ? number.floatValue() : number.doubleValue()));
        } else if (value instanceof BigDecimal number && type.isNumeric()) {
            return among(type, number, type.scale());
        } else if (value instanceof Double notFinite && type.isNumeric()) {
            return notFinite < 0 ? BELOW_ALL : ABOVE_ALL;
        } else if (value instanceof String text && (type.equals(ColumnType.STRING) || type.equals(ColumnType.BINARY))) {
            return at(Key.of(Values.utf8(text)));
        } else if (value instanceof Key.Bytes bytes && type.equals(ColumnType.BINARY)) {
            return at(bytes);
        } else if (value instanceof Boolean flag && type.equals(ColumnType.BOOLEAN)) {
            return at(Key.of(flag ? 1 : 0));
        } else if (value instanceof Duration span && type.isInteger()) {
            return at(Key.of(span.toNanos()));
        } else if (value instanceof LocalTime time && type.isInteger()) {
            return at(Key.of(time.toNanoOfDay()));
        }
        boolean mightBeNanos = value instanceof String && type.equals(ColumnType.INT64);
        throw new InvalidInputException("Column '" + column.name() + "' is " + type + " and cannot be compared with "
                + Literals.print(literal)
                + (mightBeNanos ? "; if it holds nanoseconds, write INTERVAL '5s' or TIME '09:30'" : ""));
    }

    private static Cut at(Key key) {
        return new Cut(KeySet.from(key), KeySet.from(key.successor()));
    }

    /** Places {@code number × 10^scale} among whole keys, without ever expanding a huge exponent. */
    private static Cut among(ColumnType type, BigDecimal number, int scale) {
        long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale() + scale;
        if (wholeDigits > MAX_DIGITS) {
            return number.signum() < 0 ? BELOW_ALL : ABOVE_ALL;
        }
        BigDecimal units = wholeDigits <= 0 ? BigDecimal.valueOf(number.signum(), 1) : number.scaleByPowerOfTen(scale);
        BigInteger ceiling = units.setScale(0, RoundingMode.CEILING).toBigInteger();
        BigInteger floor = units.setScale(0, RoundingMode.FLOOR).toBigInteger();
        return new Cut(from(type, ceiling), from(type, floor.add(BigInteger.ONE)));
    }

    private static KeySet from(ColumnType type, BigInteger first) {
        if (WideDecimals.isWide(type)) {
            return KeySet.from(Key.of(WideDecimals.encode(first)));
        } else if (first.bitLength() >= Long.SIZE) {
            return first.signum() < 0 ? KeySet.FULL : KeySet.EMPTY;
        }
        return KeySet.from(Key.of(first.longValue()));
    }
}
