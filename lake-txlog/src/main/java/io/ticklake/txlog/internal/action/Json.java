package io.ticklake.txlog.internal.action;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.ticklake.internal.Allowance;
import io.ticklake.internal.FormatLimits;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Strict JSON to and from maps, lists, strings, booleans, Longs and BigDecimals. No number ever passes through a
 * double.
 */
public final class Json {
    private static final int MAX_DEPTH = 200;

    /** The most that Jackson prints without an exponent. */
    private static final int MAX_SCALE = 9999;

    // Roughly what each takes on the heap, without its text.
    private static final int CONTAINER_BYTES = 64;
    private static final int VALUE_BYTES = 32;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            // Whatever we can write, we must be able to read.
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(FormatLimits.MAX_NUMBER_CHARS)
                    .build())
            .build();

    private Json() {}

    /** Reads one object; malformed text is an IllegalArgumentException. */
    public static Fields parse(String text) {
        return Fields.of(parseValue(text));
    }

    /** Reads an array of strings; malformed text is an IllegalArgumentException. */
    public static List<String> parseStrings(String text) {
        if (parseValue(text) instanceof List<?> array) {
            return array.stream().map(String::valueOf).toList();
        }
        throw new IllegalArgumentException("expected an array, but found " + text);
    }

    /** Hands over objects that follow one another; malformed text is an IllegalArgumentException. */
    public static void parseLines(byte[] utf8, Consumer<Fields> sink) {
        Allowance allowance = new Allowance("its actions");
        try (JsonParser parser = FACTORY.createParser(utf8)) {
            while (parser.nextToken() != null) {
                sink.accept(Fields.of(read(parser, allowance)));
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public static String print(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            write(generator, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** An object with these names and values in turn, without those whose value is null. */
    public static Map<String, Object> object(@Nullable Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                object.put((String) requireNonNull(namesAndValues[i]), value);
            }
        }
        return object;
    }

    private static @Nullable Object parseValue(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            parser.nextToken();
            return read(parser, new Allowance("JSON in a table's log"));
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static @Nullable Object read(JsonParser parser, Allowance allowance) throws IOException {
        JsonToken token = parser.currentToken();
        allowance.take(token != null && token.isStructStart() ? CONTAINER_BYTES : VALUE_BYTES);
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                object.put(name, read(parser, allowance));
            }
            return object;
        } else if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> array = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(read(parser, allowance));
            }
            return array;
        } else if (token == null || token == JsonToken.VALUE_NULL) {
            return null;
        } else if (token.isBoolean()) {
            return parser.getBooleanValue();
        } else if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        } else if (token.isNumeric()) {
            BigDecimal number = parser.getDecimalValue();
            if (Math.abs((long) number.scale()) > MAX_SCALE) {
                throw new IllegalArgumentException("the exponent of " + number + " is beyond " + MAX_SCALE);
            }
            return number;
        }
        allowance.take(parser.getTextLength());
        return parser.getText();
    }

    private static void write(JsonGenerator generator, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> object) {
            generator.writeStartObject();
            for (Map.Entry<?, ?> field : object.entrySet()) {
                generator.writeFieldName((String) field.getKey());
                write(generator, field.getValue());
            }
            generator.writeEndObject();
        } else if (value instanceof List<?> array) {
            generator.writeStartArray();
            for (Object element : array) {
                write(generator, element);
            }
            generator.writeEndArray();
        } else if (value instanceof TemporalAccessor) {
            generator.writeString(value.toString());
        } else {
            generator.writeObject(value);
        }
    }
}
