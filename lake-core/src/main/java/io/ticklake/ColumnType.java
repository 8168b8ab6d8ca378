package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of a flat column. Use the constants, or {@link #decimal}.
 *
 * @param kind the type without its parameters
 * @param precision the total number of digits of a decimal, otherwise 0
 * @param scale the number of a decimal's digits that follow the point, otherwise 0
 */
public record ColumnType(Kind kind, int precision, int scale) {
    /** True or false. */
    public static final ColumnType BOOLEAN = plain(Kind.BOOLEAN);
    /** A signed integer of 8 bits. */
    public static final ColumnType INT8 = plain(Kind.INT8);
    /** A signed integer of 16 bits. */
    public static final ColumnType INT16 = plain(Kind.INT16);
    /** A signed integer of 32 bits. */
    public static final ColumnType INT32 = plain(Kind.INT32);
    /** A signed integer of 64 bits. */
    public static final ColumnType INT64 = plain(Kind.INT64);
    /** An IEEE 754 number of 32 bits. */
    public static final ColumnType FLOAT = plain(Kind.FLOAT);
    /** An IEEE 754 number of 64 bits. */
    public static final ColumnType DOUBLE = plain(Kind.DOUBLE);
    /** Text of up to 1 MiB in UTF-8. */
    public static final ColumnType STRING = plain(Kind.STRING);
    /** Up to 1 MiB of bytes. */
    public static final ColumnType BINARY = plain(Kind.BINARY);
    /** A calendar day, with no zone. */
    public static final ColumnType DATE = plain(Kind.DATE);
    /** An instant in microseconds. */
    public static final ColumnType TIMESTAMP_US = plain(Kind.TIMESTAMP_US);
    /** An instant in nanoseconds, in the years 1677 to 2262. Other Delta engines see it as a long. */
    public static final ColumnType TIMESTAMP_NS = plain(Kind.TIMESTAMP_NS);

    private static final int MAX_PRECISION = 38;
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d{1,3})\\s*,\\s*(\\d{1,3})\\s*\\)");

    /** A type without its parameters. Timestamps are instants, counted from 1970-01-01T00:00Z. */
    public enum Kind {
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        FLOAT,
        DOUBLE,
        DECIMAL,
        STRING,
        BINARY,
        DATE,
        TIMESTAMP_US,
        TIMESTAMP_NS
    }

    /** Refuses a precision or a scale that the kind cannot have. */
    public ColumnType {
        if (kind == Kind.DECIMAL && (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision)) {
            throw new InvalidInputException("decimal(" + precision + "," + scale
                    + ") is not a type: the precision must be 1 to 38, and the scale 0 to the precision");
        }
        if (kind != Kind.DECIMAL && (precision != 0 || scale != 0)) {
            throw new InvalidInputException("Only a decimal has a precision and a scale, not " + kind);
        }
    }

    /**
     * An exact number. Up to 18 digits are handled as 64-bit integers; more are slower.
     *
     * @throws InvalidInputException unless the precision is 1 to 38, and the scale 0 to the precision
     */
    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(Kind.DECIMAL, precision, scale);
    }

    /**
     * Reads what {@link #toString()} prints, in any letter case: {@code int64}, {@code decimal(18,2)}.
     *
     * @throws InvalidInputException if the text names no type
     */
    public static ColumnType parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        List<String> known = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            if (kind != Kind.DECIMAL && spell(kind).equals(name)) {
                return plain(kind);
            }
            known.add(kind == Kind.DECIMAL ? "decimal(P,S)" : spell(kind));
        }
        throw new InvalidInputException("Unknown type '" + text + "'; the types are " + String.join(", ", known));
    }

    /** Whether this is one of {@code int8} to {@code int64}. */
    public boolean isInteger() {
        return kind == Kind.INT8 || kind == Kind.INT16 || kind == Kind.INT32 || kind == Kind.INT64;
    }

    /** Whether this is {@code float} or {@code double}. */
    public boolean isFloatingPoint() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    /** Whether this is an integer, floating-point or decimal type. */
    public boolean isNumeric() {
        return isInteger() || isFloatingPoint() || kind == Kind.DECIMAL;
    }

    /** Whether this is a timestamp of either unit. */
    public boolean isTimestamp() {
        return kind == Kind.TIMESTAMP_US || kind == Kind.TIMESTAMP_NS;
    }

    @Override
    public String toString() {
        return kind == Kind.DECIMAL ? "decimal(" + precision + "," + scale + ")" : spell(kind);
    }

    private static ColumnType plain(Kind kind) {
        return new ColumnType(kind, 0, 0);
    }

    private static String spell(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
