package io.ticklake.engine.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.FormatLimits;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Literals;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The values of partition columns, which a Delta log and a Hive folder's name spell alike, as text. */
public final class PartitionValues {
    /** Bytes as delta-rs spells them: a backslash, {@code u00} and two hexadecimal digits for each. */
    private static final Pattern ESCAPED_BYTES = Pattern.compile("(?:\\\\u00\\p{XDigit}\\p{XDigit})++");

    private PartitionValues() {}

    /** For each of a file's partition columns that is in the schema and not null, a vector of one row. */
    public static Map<String, Vector> of(FileEntry file, Schema schema) {
        Map<String, Vector> values = new HashMap<>();
        file.partitionValues()
                .forEach((name, text) -> schema.find(name).ifPresent(index -> {
                    Column column = schema.column(index);
                    values.put(
                            column.name(),
                            parse(text, column.type())
                                    .orElseThrow(() -> new CorruptDataException("The partition value '" + text + "' of "
                                            + file.path() + " does not fit the column " + column)));
                }));
        return values;
    }

    /** The file with exact statistics for its partition columns, so that a filter on them opens no other file. */
    public static FileEntry withStats(FileEntry file, Schema schema) {
        FileEntry known = file;
        for (Map.Entry<String, Vector> value : of(file, schema).entrySet()) {
            Key key = keyOf(value.getValue());
            known = known.withStats(value.getKey(), new ColumnStats(key, key, 0, false));
        }
        return known;
    }

    /** Empty if the text is no value of this type. A time without an offset is in UTC. */
    public static Optional<Vector> parse(String text, ColumnType type) {
        if (type.isNumeric() && text.length() > FormatLimits.MAX_NUMBER_CHARS) {
            return Optional.empty();
        }
        Vector vector = Vector.of(type);
        try {
            Values.add(
                    vector,
                    switch (type.kind()) {
                        case STRING -> text;
                        case BINARY -> bytesOf(text);
                        case BOOLEAN ->
                            text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                                    ? Boolean.valueOf(text)
                                    : text;
                        case FLOAT -> Float.valueOf(withInfinitySpelledOut(text));
                        case DOUBLE -> Double.valueOf(withInfinitySpelledOut(text));
                        case INT8, INT16, INT32, INT64, DECIMAL -> new BigDecimal(text);
                        case DATE, TIMESTAMP_US -> Literals.parseTime(text);
                        // A Delta log knows nanoseconds as a long.
                        case TIMESTAMP_NS -> text.matches("-?\\d+") ? Long.valueOf(text) : Literals.parseTime(text);
                    });
            return Optional.of(vector);
        } catch (NumberFormatException | ArithmeticException | InvalidInputException e) {
            return Optional.empty();
        }
    }

    private static byte[] bytesOf(String text) {
        return ESCAPED_BYTES.matcher(text).matches()
                ? HexFormat.of().parseHex(text.replace("\\u00", ""))
                : text.getBytes(UTF_8);
    }

    private static String withInfinitySpelledOut(String number) {
        return number.replaceFirst("inf$", "Infinity");
    }

    private static Key keyOf(Vector value) {
        if (value instanceof BytesVector bytes) {
            return Key.of(bytes.pool().copyOf(bytes.ids()[0]));
        }
        return value.type().isFloatingPoint()
                ? Key.ofDouble(((Number) requireNonNull(Values.get(value, 0))).doubleValue())
                : Key.of(Values.stored(value, 0));
    }
}
