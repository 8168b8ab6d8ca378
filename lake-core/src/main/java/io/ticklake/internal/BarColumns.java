package io.ticklake.internal;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import java.util.List;
import java.util.function.Predicate;

/** The columns by which bars are known. */
public final class BarColumns {
    /** When a bar is complete, and so when it replays. */
    public static final String END = "end";

    /** Where the quotes' columns begin in the result of an as-of join. */
    private static final String QUOTE_TIME = "quote_ts";

    private static final List<String> PRICES = List.of("open", "high", "low", "close", "vwap");

    private BarColumns() {}

    /** Whether there is a column of this name, in any letter case, whose type fits. */
    public static boolean has(Schema schema, String name, Predicate<ColumnType> fits) {
        return schema.find(name).isPresent() && fits.test(schema.column(name).type());
    }

    /** Whether rows of these columns can be bars. */
    public static boolean hasEnd(Schema schema) {
        return has(schema, END, ColumnType::isTimestamp);
    }

    /**
     * Whether rows that have no record of it count as bars: they have an end and a bar's price. Ticks that were joined to
     * bars have those too, but after the quote's time.
     */
    public static boolean lookLikeBars(Schema schema) {
        return hasEnd(schema)
                && PRICES.stream().anyMatch(name -> has(schema, name, ColumnType::isNumeric))
                && schema.indexOf(END) < schema.find(QUOTE_TIME).orElse(schema.size());
    }

    /** Whether a reader of format 1, which goes by names alone, replays these rows at their end. */
    public static boolean areBarsInFormatOne(Schema schema) {
        return hasEnd(schema)
                && PRICES.stream().anyMatch(name -> schema.find(name).isPresent());
    }
}
