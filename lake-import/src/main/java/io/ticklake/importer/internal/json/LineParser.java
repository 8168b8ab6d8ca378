package io.ticklake.importer.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.importer.internal.source.Source;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parses lines into pieces. One parser runs on from line to line, and is checked to stay within each. After a line that
 * is not one object, a new parser starts at the next. Not thread-safe.
 */
final class LineParser {
    /** A piece has a cell for every key in every row, and a file may have 2,000 keys. */
    private static final int PIECE_ROWS = 2048;

    private static final int PIECE_CHARS = 250_000;
    private static final int MAX_KEY_CHARS = 1000;

    /** Python writes NaN and Infinity. Each file has a factory, since a factory keeps the keys that it has met. */
    private final JsonFactory factory = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private final Lines lines;
    private final Predicate<String> keeps;
    private final Map<String, Integer> fields = new LinkedHashMap<>();
    private final Set<String> nestedKeys = new HashSet<>();
    private @Nullable JsonParser parser;
    private int parserStart;
    private int parserRefills;

    LineParser(Lines lines, Predicate<String> keeps) {
        this.lines = lines;
        this.keeps = keeps;
    }

    /** The next piece, with all keys so far; null at the end. */
    @Nullable
    JsonRows next() throws IOException {
        JsonRows rows = new JsonRows(fields.keySet());
        for (int chars = 0; rows.size() < PIECE_ROWS && chars < PIECE_CHARS && lines.next(); ) {
            rows.beginRow(lines.number());
            int known = fields.size();
            String problem = problemIn(rows);
            if (problem != null) {
                // A key that only a bad line has is no column.
                fields.values().removeIf(field -> field >= known);
                rows.spoilRow(
                        problem,
                        new String(lines.chars(), lines.start(), lines.isTooLong() ? 0 : lines.end() - lines.start()),
                        known);
                closeParser();
            }
            chars += lines.end() - lines.start();
        }
        return rows.size() == 0 ? null : rows;
    }

    /** Adds the line's values to the last row, or says why they do not count. */
    private @Nullable String problemIn(JsonRows rows) throws IOException {
        if (lines.isTooLong()) {
            return "it is longer than the limit of " + Lines.MAX_CHARS + " characters";
        }
        JsonParser json = parserAtLine();
        try {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return "it is not a JSON object";
            }
            String nested = null;
            for (String key; (key = json.nextFieldName()) != null; ) {
                if (json.nextToken().isStructStart()) {
                    nested = nested == null && !isLeftOut(key) ? key : nested;
                    skipNested(json);
                } else if (!nestedKeys.contains(key) && !add(json, key, rows)) {
                    return "it has the key '" + key + "' twice";
                }
            }
            requireWithinLine(json);
            if (!lines.isBlank(positionOf(json))) {
                return "it has more than one JSON value";
            } else if (nested != null) {
                throw new UnsupportedFeatureException("line " + lines.number() + ": the value of '" + nested
                        + "' is nested, which a table cannot hold; leave it out with --columns");
            }
            return null;
        } catch (JsonProcessingException | EOFException e) {
            return "it is not a whole JSON object";
        }
    }

    /** False if the row has the key already. */
    private boolean add(JsonParser json, String key, JsonRows rows) throws IOException {
        Integer field = fields.get(key);
        if (field == null) {
            requireWithinLine(json);
            requireRoomFor(key);
            field = fields.size();
            fields.put(key, field);
            rows.addKey(key);
        }
        JsonToken token = json.currentToken();
        return rows.add(
                field,
                json.getTextCharacters(),
                json.getTextOffset(),
                token == JsonToken.VALUE_NULL ? 0 : json.getTextLength(),
                token == JsonToken.VALUE_STRING);
    }

    /** Whether nobody wants a nested value. Unless its key is a field by now, it never becomes one. */
    private boolean isLeftOut(String key) {
        if (nestedKeys.contains(key)) {
            return true;
        } else if (keeps.test(key)) {
            return false;
        } else if (!fields.containsKey(key)) {
            requireRoomFor(key);
            nestedKeys.add(key);
        }
        return true;
    }

    private void requireRoomFor(String key) {
        Source.requireFewColumns(fields.size() + nestedKeys.size() + 1);
        if (key.length() > MAX_KEY_CHARS) {
            throw new InvalidInputException(
                    "line " + lines.number() + ": a key is longer than the limit of " + MAX_KEY_CHARS + " characters");
        }
    }

    private void skipNested(JsonParser json) throws IOException {
        requireWithinLine(json);
        json.skipChildren();
    }

    private void requireWithinLine(JsonParser json) throws EOFException {
        if (positionOf(json) > lines.end()) {
            throw new EOFException();
        }
    }

    private int positionOf(JsonParser json) {
        return parserStart + (int) json.currentLocation().getCharOffset();
    }

    private JsonParser parserAtLine() throws IOException {
        if (parser == null || parserRefills != lines.refills()) {
            closeParser();
            parserStart = lines.start();
            parserRefills = lines.refills();
            parser = factory.createParser(lines.chars(), parserStart, lines.filled() - parserStart);
        }
        return parser;
    }

    private void closeParser() throws IOException {
        if (parser != null) {
            parser.close();
            parser = null;
        }
    }
}
