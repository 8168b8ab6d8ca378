package io.ticklake.importer.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.TypedSource;
import io.ticklake.importer.internal.unpack.Member;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Bybit's order book messages, one on each line, as one row for each level. A snapshot without levels is one row without a
 * price. A symbol's updates are numbered without holes, so {@code is_gap} marks the first row after one.
 */
public final class BybitSource extends TypedSource {
    private static final Pattern TOPIC = Pattern.compile("\\{[^\\n]{0,200}?\"topic\"\\s*:\\s*\"orderbook\\.");
    private static final byte[] BID = Values.utf8("bid");
    private static final byte[] ASK = Values.utf8("ask");
    private static final List<Field> FIELDS = List.of(
            new Field("ts", ColumnType.TIMESTAMP_US, false),
            new Field("symbol", ColumnType.STRING, false),
            new Field("is_snapshot", ColumnType.BOOLEAN, false),
            new Field("side", ColumnType.STRING, false),
            new Field("price", ColumnType.DOUBLE, false),
            new Field("amount", ColumnType.DOUBLE, false),
            new Field("update_id", ColumnType.INT64, false),
            new Field("is_gap", ColumnType.BOOLEAN, false),
            new Field("seq", ColumnType.INT64, false),
            new Field("cts", ColumnType.TIMESTAMP_US, false));

    private final JsonFactory factory = new JsonFactory();
    private final Lines lines;
    private final DoubleSupplier progress;
    private final BybitMessage message = new BybitMessage();
    private final Map<String, Long> lastUpdates = new HashMap<>();

    /** The symbols with a hole that no row has marked yet. */
    private final Set<String> gaps = new HashSet<>();

    private LongVector lineNumbers = (LongVector) Vector.of(ColumnType.INT64);

    public BybitSource(Member file, DoubleSupplier progress) {
        super(column -> true);
        this.lines = new Lines(new InputStreamReader(file.stream(), UTF_8.newDecoder()));
        this.progress = progress;
    }

    public static boolean recognises(Member file) {
        return TOPIC.matcher(new String(file.head(), ISO_8859_1)).lookingAt();
    }

    @Override
    public List<Field> fields() {
        return FIELDS;
    }

    @Override
    public Optional<String> vendor() {
        return Optional.of("bybit");
    }

    @Override
    public double progress() {
        return progress.getAsDouble();
    }

    @Override
    public void close() {}

    @Override
    protected @Nullable List<Vector> read() throws IOException {
        List<Vector> columns = newVectors();
        lineNumbers = (LongVector) Vector.of(ColumnType.INT64);
        while (lineNumbers.size() < pieceRows() && lines.next()) {
            try (JsonParser parser = factory.createParser(lines.chars(), lines.start(), lines.end() - lines.start())) {
                message.read(parser);
            } catch (JsonProcessingException | NumberFormatException | ArithmeticException e) {
                throw new InvalidInputException(
                        "line " + lines.number() + " is not a whole order book message of Bybit ("
                                + (e instanceof JsonProcessingException json
                                        ? json.getOriginalMessage()
                                        : e.getMessage())
                                + ")",
                        e);
            }
            addRows(columns);
        }
        return lineNumbers.size() == 0 ? null : columns;
    }

    @Override
    protected IntFunction<String> places() {
        long[] numbers = lineNumbers.values();
        return row -> "line " + numbers[row];
    }

    private void addRows(List<Vector> columns) {
        Long last = lastUpdates.put(message.symbol, message.update);
        if (message.isSnapshot()) {
            gaps.remove(message.symbol);
        } else if (last != null && message.update != last + 1) {
            gaps.add(message.symbol);
        }
        int levels = message.bids.size() + message.asks.size();
        byte[] symbol = Values.utf8(message.symbol);
        for (int row = 0; row < Math.max(levels, message.isSnapshot() ? 1 : 0); row++) {
            lineNumbers.add(lines.number());
            Values.addStored(columns.get(0), message.sentMicros);
            ((BytesVector) columns.get(1)).add(symbol);
            Values.addStored(columns.get(2), message.isSnapshot() ? 1 : 0);
            Values.addStored(columns.get(6), message.update);
            Values.addStored(columns.get(7), row == 0 && gaps.remove(message.symbol) ? 1 : 0);
            addIfGiven(columns.get(8), message.sequence);
            addIfGiven(columns.get(9), message.matchedMicros);
        }
        addLevels(columns, BID, message.bids);
        addLevels(columns, ASK, message.asks);
        columns.forEach(column -> column.addNulls(lineNumbers.size() - column.size()));
    }

    private static void addLevels(List<Vector> columns, byte[] side, BybitMessage.Levels levels) {
        for (int level = 0; level < levels.size(); level++) {
            ((BytesVector) columns.get(3)).add(side);
        }
        columns.get(4).append(levels.prices(), 0, levels.size());
        columns.get(5).append(levels.amounts(), 0, levels.size());
    }

    private static void addIfGiven(Vector column, long value) {
        if (value == BybitMessage.ABSENT) {
            column.addNull();
        } else {
            Values.addStored(column, value);
        }
    }
}
