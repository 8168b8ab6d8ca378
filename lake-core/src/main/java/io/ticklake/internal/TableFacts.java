package io.ticklake.internal;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a table knows about its rows, beyond their types. The log stores it as table properties, and Parquet and Arrow
 * exports as key-value metadata under the same names. A column's name is null where there is no such column, or where
 * the export left it out.
 */
public record TableFacts(
        Session session,
        boolean bars,
        @Nullable String priceColumn,
        @Nullable String sizeColumn,
        @Nullable String tradeFlagColumn,
        @Nullable String sequenceColumn,
        @Nullable String timeColumn,
        @Nullable String symbolColumn) {
    public static final String SESSION = "ticklake.session";
    public static final String BARS = "ticklake.bars";
    public static final String PRICE = "ticklake.priceColumn";
    public static final String SIZE = "ticklake.sizeColumn";
    public static final String TRADE_FLAG = "ticklake.tradeFlagColumn";
    public static final String SEQUENCE = "ticklake.sequenceColumn";
    public static final String TIME = "ticklake.timeColumn";
    public static final String SYMBOL = "ticklake.symbolColumn";

    public static TableFacts of(TableSpec table) {
        return of(
                table.session(),
                ColumnMeanings.of(table),
                table.sequenceColumn(),
                table.timeColumn(),
                table.symbolColumn());
    }

    public static TableFacts of(
            Session session,
            ColumnMeanings meanings,
            @Nullable String sequence,
            @Nullable String time,
            @Nullable String symbol) {
        return new TableFacts(
                session,
                meanings.bars(),
                meanings.price(),
                meanings.size(),
                meanings.tradeFlag(),
                sequence,
                time,
                symbol);
    }

    /**
     * The facts among a file's keys and values; empty if it has none.
     *
     * @throws InvalidInputException if a value is not valid
     */
    public static Optional<TableFacts> fromProperties(Map<String, String> properties) {
        String session = properties.get(SESSION);
        String bars = properties.get(BARS);
        if (session == null || bars == null) {
            return Optional.empty();
        } else if (!bars.equals("true") && !bars.equals("false")) {
            throw new InvalidInputException(BARS + " must be true or false, not '" + bars + "'");
        }
        return Optional.of(new TableFacts(
                Session.of(session),
                Boolean.parseBoolean(bars),
                properties.get(PRICE),
                properties.get(SIZE),
                properties.get(TRADE_FLAG),
                properties.get(SEQUENCE),
                properties.get(TIME),
                properties.get(SYMBOL)));
    }

    /** The keys and values, sorted by key. */
    public Map<String, String> toProperties() {
        Map<String, String> properties = new TreeMap<>();
        BiConsumer<String, @Nullable String> put = (key, value) -> {
            if (value != null) {
                properties.put(key, value);
            }
        };
        put.accept(SESSION, session.toString());
        put.accept(BARS, Boolean.toString(bars));
        put.accept(PRICE, priceColumn);
        put.accept(SIZE, sizeColumn);
        put.accept(TRADE_FLAG, tradeFlagColumn);
        put.accept(SEQUENCE, sequenceColumn);
        put.accept(TIME, timeColumn);
        put.accept(SYMBOL, symbolColumn);
        return properties;
    }

    public ColumnMeanings meanings() {
        return new ColumnMeanings(bars, priceColumn, sizeColumn, tradeFlagColumn);
    }

    /** The facts that still hold of some of the columns. Bars stay bars even without their end, so that none is taken for a tick. */
    public TableFacts within(Schema schema) {
        UnaryOperator<@Nullable String> kept =
                name -> name != null && schema.find(name).isPresent() ? name : null;
        return of(
                session,
                meanings().within(schema).withBars(bars),
                kept.apply(sequenceColumn),
                kept.apply(timeColumn),
                kept.apply(symbolColumn));
    }

    /**
     * Gives a spec the session, and each other fact that fits its columns: bars need an {@code end}, and a sequence
     * must be a required integer. The spec keeps its own time and symbol columns, which are chosen when it is made.
     */
    public TableSpec applyTo(TableSpec spec) {
        Schema schema = spec.schema();
        ColumnMeanings fitting = meanings().within(schema);
        TableSpec result = spec.session(session);
        result = fitting.bars() == bars ? result.bars(bars) : result;
        result = fitting.price() == null ? result : result.priceColumn(fitting.price());
        result = fitting.size() == null ? result : result.sizeColumn(fitting.size());
        result = fitting.tradeFlag() == null ? result : result.tradeFlagColumn(fitting.tradeFlag());
        return sequenceColumn != null
                        && BarColumns.has(schema, sequenceColumn, ColumnType::isInteger)
                        && !schema.column(sequenceColumn).nullable()
                ? result.sequenceColumn(sequenceColumn)
                : result;
    }
}
