package io.ticklake;

import io.ticklake.error.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * A forward walk over ticks that allocates nothing per tick. Ask for fields once, before the loop; each then shows the
 * current tick, for as long as the last {@link #next()} returned true. At other times, reading a field or the
 * symbol is an {@link IllegalStateException}. Not thread-safe.
 *
 * <p>Asking for a field is an {@link InvalidInputException} if no source has selected its column, or if it cannot read
 * the column's type. Close a cursor even if it was read to its end.
 */
public interface TickCursor extends AutoCloseable {
    /**
     * Moves to the next tick; false at the end. If it throws, the cursor stays failed: it never goes on past missing
     * ticks.
     */
    boolean next();

    /** Which of a replay's sources the tick is from, counted from 0 as they were listed. */
    int source();

    /** The tick's time in epoch nanoseconds, whatever unit is stored. */
    long timeNanos();

    /** A dense id for the tick's symbol, fit for an array index: ids count up from 0 by first appearance. */
    int symbolId();

    /**
     * The name of a symbol that has appeared in this replay.
     *
     * @throws InvalidInputException if no symbol has this id yet
     */
    String symbol(int symbolId);

    /** The tick's symbol: the same String object for each of its ticks. */
    default String symbol() {
        return symbol(symbolId());
    }

    /** How many symbols have appeared so far. */
    int symbolCount();

    /** Reads any numeric column as the nearest double. */
    DoubleField doubleField(String column);

    /** Reads integers, booleans (0 or 1), dates (epoch days), timestamps (epoch ns) and decimals of up to 18 digits (unscaled). */
    LongField longField(String column);

    /** Reads a string column. Each distinct value is decoded once per slice. */
    StringField stringField(String column);

    /** Reads any column as an object, which allocates. */
    ObjectField objectField(String column);

    /** Stops reading ahead and frees the cursor's memory. */
    @Override
    void close();

    /** One selected column of the current tick. It is null while that is from a source which lacks the column. */
    interface Field {
        /** Whether the current tick has no value in this column. */
        boolean isNull();
    }

    /** A column as doubles. */
    interface DoubleField extends Field {
        /** The value, or NaN for a null. */
        double get();
    }

    /** A column as longs. */
    interface LongField extends Field {
        /** The value, or 0 for a null. */
        long get();
    }

    /** A column as strings. */
    interface StringField extends Field {
        /** The value, or null. */
        @Nullable
        String get();
    }

    /** A column as objects. */
    interface ObjectField extends Field {
        /** A Boolean, Long, Float, Double, BigDecimal, String, {@code byte[]}, LocalDate or Instant; or null. */
        @Nullable
        Object get();
    }
}
