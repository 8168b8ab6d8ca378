package io.ticklake.internal;

import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Values;
import java.util.List;
import java.util.function.Predicate;

/** The columns by which bars are known, and the rule that their rows keep. */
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

    /** The first row that ends before it starts, and so would replay before it could be known; -1 if there is none. */
    public static int firstEndingEarly(LongVector starts, LongVector ends) {
        long startUnit = Times.nanosPerUnit(starts.type());
        long endUnit = Times.nanosPerUnit(ends.type());
        for (int row = 0; row < starts.size(); row++) {
            long start = starts.values()[row];
            long end = ends.values()[row];
            // Dividing the finer of the two cannot overflow. A start is rounded up, and an end down.
            if (startUnit < endUnit) {
                start = Math.floorDiv(start, endUnit) + Long.signum(Math.floorMod(start, endUnit));
            } else if (endUnit < startUnit) {
                end = Math.floorDiv(end, startUnit);
            }
            if (end < start && !ends.isNull(row) && !starts.isNull(row)) {
                return row;
            }
        }
        return -1;
    }

    /** Says what is wrong with a row that {@link #firstEndingEarly ends early}, and what settles it. */
    public static String describeEarlyEnd(LongVector starts, LongVector ends, int row) {
        return "the bar of " + Values.get(starts, row) + " ends before it starts, at " + Values.get(ends, row)
                + ", and bars replay at their end. If the rows are ticks, keep them in a new table made with"
                + " TableSpec.bars(false) or import --bars none";
    }
}
