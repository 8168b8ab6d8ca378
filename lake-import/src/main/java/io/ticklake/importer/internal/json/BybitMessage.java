package io.ticklake.importer.internal.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import io.ticklake.ColumnType;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;

/**
 * One order book message of Bybit, which each line is read into in turn.
 *
 * <pre>{@code
 * {"topic":"orderbook.500.XRPUSDT","type":"delta","ts":1733011200693,
 *  "data":{"s":"XRPUSDT","b":[["1.9531","6198"]],"a":[],"u":20254870,"seq":130020239261},"cts":1733011200691}
 * }</pre>
 */
final class BybitMessage {
    static final long ABSENT = Long.MIN_VALUE;

    /** One side's levels. */
    record Levels(Vector prices, Vector amounts) {
        Levels() {
            this(Vector.of(ColumnType.DOUBLE), Vector.of(ColumnType.DOUBLE));
        }

        int size() {
            return prices.size();
        }

        void clear() {
            prices.clear();
            amounts.clear();
        }
    }

    final Levels bids = new Levels();
    final Levels asks = new Levels();
    String symbol = "";
    long sentMicros;
    long matchedMicros;
    long update;
    long sequence;
    private String type = "";

    boolean isSnapshot() {
        return type.equals("snapshot");
    }

    /** Reads all that the parser has. */
    void read(JsonParser parser) throws IOException {
        bids.clear();
        asks.clear();
        symbol = "";
        type = "";
        sentMicros = ABSENT;
        matchedMicros = ABSENT;
        update = ABSENT;
        sequence = ABSENT;
        parser.nextToken();
        readObject(parser);
        require(parser, parser.nextToken() == null, "more follows it");
        require(parser, isSnapshot() || type.equals("delta"), "its type is neither snapshot nor delta");
        require(parser, !symbol.isEmpty() && sentMicros != ABSENT && update != ABSENT, "it lacks s, ts or u");
    }

    private void readObject(JsonParser parser) throws IOException {
        require(parser, parser.isExpectedStartObjectToken(), "an object is missing");
        for (String key; (key = parser.nextFieldName()) != null; parser.skipChildren()) {
            parser.nextToken();
            switch (key) {
                case "data" -> readObject(parser);
                case "type" -> type = parser.getValueAsString("");
                case "s" -> symbol = parser.getValueAsString("");
                case "ts" -> sentMicros = Math.multiplyExact(parser.getLongValue(), 1000);
                case "cts" -> matchedMicros = Math.multiplyExact(parser.getLongValue(), 1000);
                case "u" -> update = parser.getLongValue();
                case "seq" -> sequence = parser.getLongValue();
                case "b" -> readLevels(parser, bids);
                case "a" -> readLevels(parser, asks);
                default -> {}
            }
        }
    }

    private static void readLevels(JsonParser parser, Levels levels) throws IOException {
        require(parser, parser.isExpectedStartArrayToken(), "a side is no list");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            require(parser, parser.isExpectedStartArrayToken(), "a level is no list");
            Values.addDouble(levels.prices, nextNumber(parser));
            Values.addDouble(levels.amounts, nextNumber(parser));
            require(parser, parser.nextToken() == JsonToken.END_ARRAY, "a level has more than two values");
        }
    }

    private static double nextNumber(JsonParser parser) throws IOException {
        parser.nextToken();
        double value = NumberInput.parseDouble(
                parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength(), true);
        require(parser, Double.isFinite(value), "a number is not finite");
        return value;
    }

    private static void require(JsonParser parser, boolean holds, String problem) throws JsonParseException {
        if (!holds) {
            throw new JsonParseException(parser, problem);
        }
    }
}
