package io.ticklake.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.WideDecimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves single Java values into and out of vectors. A value goes in exactly or not at all: the {@link
 * InvalidInputException} names the value and the type, and the caller adds the column and the row.
 */
public final class Values {
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    /** Below this, a double tells neighbouring integers apart with room to spare. */
    private static final double EXACT_DIGITS = 1e15;

    private Values() {}

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Adds a whole number, or epoch nanoseconds to a timestamp. */
    public static void addLong(Vector vector, long value) {
        ColumnType type = vector.type();
        switch (type.kind()) {
            case INT8 -> addInt(vector, value, value == (byte) value);
            case INT16 -> addInt(vector, value, value == (short) value);
            case INT32 -> addInt(vector, value, value == (int) value);
            case INT64, TIMESTAMP_NS -> ((LongVector) vector).add(value);
            case TIMESTAMP_US -> {
                if (value % 1000 != 0) {
                    throw misfit(Times.toInstant(value, ColumnType.TIMESTAMP_NS), type);
                }
                ((LongVector) vector).add(value / 1000);
            }
            case FLOAT, DOUBLE, DECIMAL -> {
                if (value > -EXACT_DIGITS && value < EXACT_DIGITS) {
                    addDouble(vector, (double) value);
                } else {
                    addDecimal(vector, BigDecimal.valueOf(value));
                }
            }
            case BOOLEAN, STRING, BINARY, DATE -> throw misfit(value, type);
        }
    }

    /** Adds a double, which counts as the decimal that it prints as: 0.1 fits decimal(9,1) and float. */
    public static void addDouble(Vector vector, double value) {
        ColumnType type = vector.type();
        if (type.kind() == ColumnType.Kind.DOUBLE) {
            ((LongVector) vector).add(Double.doubleToRawLongBits(value));
        } else if (type.kind() == ColumnType.Kind.FLOAT && (Double.isNaN(value) || (float) value == value)) {
            ((IntVector) vector).add(Float.floatToRawIntBits((float) value));
        } else if (type.isInteger() && value == Math.rint(value) && Math.abs(value) < EXACT_DIGITS) {
            addLong(vector, (long) value);
        } else if (!Double.isFinite(value)) {
            throw misfit(value, type);
        } else if (!addScaled(vector, value)) {
            addDecimal(vector, BigDecimal.valueOf(value));
        }
    }

    /** Adds a String, Boolean, Number, LocalDate, Instant, {@code byte[]} or null. */
    public static void add(Vector vector, @Nullable Object value) {
        ColumnType.Kind kind = vector.type().kind();
        if (value == null) {
            vector.addNull();
        } else if (value instanceof String text && kind == ColumnType.Kind.STRING) {
            ((BytesVector) vector).add(utf8(text));
        } else if (value instanceof byte[] bytes && kind == ColumnType.Kind.BINARY) {
            ((BytesVector) vector).add(bytes);
        } else if (value instanceof Boolean flag && kind == ColumnType.Kind.BOOLEAN) {
            ((IntVector) vector).add(flag ? 1 : 0);
        } else if (value instanceof LocalDate date
                && kind == ColumnType.Kind.DATE
                && date.toEpochDay() == (int) date.toEpochDay()) {
            ((IntVector) vector).add((int) date.toEpochDay());
        } else if (value instanceof Instant time && vector.type().isTimestamp()) {
            addInstant((LongVector) vector, time);
        } else if (value instanceof BigDecimal decimal) {
            addDecimal(vector, decimal);
        } else if (value instanceof BigInteger whole) {
            addDecimal(vector, new BigDecimal(whole));
        } else if (value instanceof Double || value instanceof Float) {
            addDouble(vector, ((Number) value).doubleValue());
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            addLong(vector, ((Number) value).longValue());
        } else {
            throw misfit(
                    value instanceof String ? "'" + value + "'" : value instanceof byte[] ? "A byte array" : value,
                    vector.type());
        }
    }

    /** Adds a row's value from a vector of another type; everyday numbers and times take no object. */
    public static void convert(Vector source, int row, Vector target) {
        ColumnType type = source.type();
        if (source.isNull(row)) {
            target.addNull();
        } else if (type.isInteger() || type.equals(ColumnType.TIMESTAMP_NS)) {
            addLong(target, stored(source, row));
        } else if (type.equals(ColumnType.TIMESTAMP_US) && stored(source, row) * 1000 / 1000 == stored(source, row)) {
            addLong(target, stored(source, row) * 1000);
        } else if (type.equals(ColumnType.DOUBLE)) {
            addDouble(target, Double.longBitsToDouble(stored(source, row)));
        } else {
            add(target, get(source, row));
        }
    }

    /** A row's value as a Boolean, Long, Float, Double, BigDecimal, String, {@code byte[]}, LocalDate or Instant. */
    public static @Nullable Object get(Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        ColumnType type = vector.type();
        if (vector instanceof BytesVector text) {
            int id = text.ids()[row];
            return switch (type.kind()) {
                case STRING -> text.pool().stringOf(id);
                case DECIMAL ->
                    new BigDecimal(
                            WideDecimals.decode(text.pool().bytes(), text.pool().start(id)), type.scale());
                default -> text.pool().copyOf(id);
            };
        }
        long stored = stored(vector, row);
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(stored != 0);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) stored));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(stored));
            case DECIMAL -> BigDecimal.valueOf(stored, type.scale());
            case DATE -> LocalDate.ofEpochDay(stored);
            case TIMESTAMP_US, TIMESTAMP_NS -> Times.toInstant(stored, type);
            default -> Long.valueOf(stored);
        };
    }

    /** The slot of a row of an {@link IntVector} or a {@link LongVector}. */
    public static long stored(Vector vector, int row) {
        return vector instanceof LongVector longs ? longs.values()[row] : ((IntVector) vector).values()[row];
    }

    /** Adds what {@link #stored} gave for a vector of the same type. */
    public static void addStored(Vector vector, long slot) {
        if (vector instanceof LongVector wide) {
            wide.add(slot);
        } else {
            ((IntVector) vector).add((int) slot);
        }
    }

    /** The UTF-8 form of a string. Half of a surrogate pair has none, and is refused rather than stored as '?'. */
    public static byte[] utf8(String text) {
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            // A whole pair is one code point, beyond the surrogates.
            if (text.codePointAt(i) >= Character.MIN_SURROGATE && text.codePointAt(i) <= Character.MAX_SURROGATE) {
                throw new InvalidInputException(
                        "'" + text + "' is not valid Unicode: it holds half of a surrogate pair");
            }
        }
        return text.getBytes(UTF_8);
    }

    private static void addInstant(LongVector vector, Instant time) {
        try {
            vector.add(Times.toUnits(time, vector.type()).longValueExact());
        } catch (ArithmeticException e) {
            throw misfit(time, vector.type());
        }
    }

    private static void addInt(Vector vector, long value, boolean fits) {
        if (!fits) {
            throw misfit(value, vector.type());
        }
        ((IntVector) vector).add((int) value);
    }

    /** Adds an ordinary price to a narrow decimal without allocating. Returns false if the value needs the exact, slower conversion. */
    private static boolean addScaled(Vector vector, double value) {
        ColumnType type = vector.type();
        if (type.kind() != ColumnType.Kind.DECIMAL || !(vector instanceof LongVector longs)) {
            return false;
        }
        double factor = (double) powerOfTen(type.scale());
        double unscaled = Math.rint(value * factor);
        boolean fits = Math.abs(unscaled) < Math.min(EXACT_DIGITS, (double) powerOfTen(type.precision()))
                && unscaled / factor == value;
        if (fits) {
            longs.add((long) unscaled);
        }
        return fits;
    }

    private static void addDecimal(Vector vector, BigDecimal value) {
        ColumnType type = vector.type();
        BigDecimal trimmed = value.stripTrailingZeros();
        long wholeDigits = value.signum() == 0 ? 0 : (long) trimmed.precision() - trimmed.scale();
        if (type.kind() == ColumnType.Kind.DECIMAL
                && trimmed.scale() <= type.scale()
                && wholeDigits <= type.precision() - type.scale()) {
            BigInteger unscaled =
                    trimmed.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
            if (vector instanceof LongVector longs) {
                longs.add(unscaled.longValueExact());
            } else {
                ((BytesVector) vector).add(WideDecimals.encode(unscaled));
            }
        } else if (type.isInteger()
                && trimmed.scale() <= 0
                && wholeDigits <= 19
                && trimmed.toBigInteger().bitLength() < Long.SIZE) {
            addLong(vector, trimmed.longValueExact());
        } else if (type.kind() == ColumnType.Kind.DOUBLE
                && isOrPrintsAs(value.doubleValue(), Double.toString(value.doubleValue()), value)) {
            addDouble(vector, value.doubleValue());
        } else if (type.kind() == ColumnType.Kind.FLOAT
                && isOrPrintsAs(value.floatValue(), Float.toString(value.floatValue()), value)) {
            addDouble(vector, value.floatValue());
        } else {
            throw misfit(value, type);
        }
    }

    private static boolean isOrPrintsAs(double nearest, String printed, BigDecimal value) {
        return Double.isFinite(nearest)
                && (new BigDecimal(nearest).compareTo(value) == 0 || new BigDecimal(printed).compareTo(value) == 0);
    }

    private static InvalidInputException misfit(Object value, ColumnType type) {
        return new InvalidInputException(value + " does not fit " + type
                + (type.equals(ColumnType.TIMESTAMP_US)
                        ? "; finer times must be cut to microseconds, or kept in a timestamp_ns column"
                        : ""));
    }
}
