package io.ticklake;

import io.ticklake.error.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * A forward walk over the same ticks as a {@link TickCursor}, up to about a thousand at a time, as arrays of primitives.
 * Not thread-safe.
 *
 * <pre>{@code
 * try (TickBatchCursor batch = trades.scan().replayBatches()) {
 *     TickBatchCursor.DoubleColumn price = batch.doubleColumn("price");
 *     while (batch.next()) {
 *         int[] symbols = batch.symbolIds();
 *         double[] prices = price.values();
 *         for (int i = 0; i < batch.size(); i++) onTrade(symbols[i], prices[i]);
 *     }
 * }
 * }</pre>
 *
 * <p>Only the first {@link #size()} values of an array count, and the next batch overwrites them. Where a batch ends has no
 * meaning: it may split an instant, and it varies with memory and caches. A strategy that is at one index must not read a
 * higher one, which is its future.
 *
 * <p>Reading a batch before {@link #next()} has returned true, or after it has returned false, is an
 * {@link IllegalStateException}. Asking for a column is an {@link InvalidInputException} if no source has selected it, or
 * if it cannot be read as that type. Close a cursor even if it was read to its end.
 */
public interface TickBatchCursor extends AutoCloseable {
    /** Moves to the next batch, which is never empty; false at the end. If it throws, the cursor stays failed. */
    boolean next();

    /** How many ticks the batch has. */
    int size();

    /** Which of a replay's sources each tick is from, counted from 0 as they were listed. */
    int[] sources();

    /** Each tick's time in epoch nanoseconds, whatever unit is stored. */
    long[] timesNanos();

    /** A dense id for each tick's symbol, fit for an array index: ids count up from 0 by first appearance. */
    int[] symbolIds();

    /**
     * The name of a symbol that has appeared in this batch or an earlier one.
     *
     * @throws InvalidInputException if no symbol has this id yet
     */
    String symbol(int symbolId);

    /** How many symbols have appeared, up to the end of this batch. */
    int symbolCount();

    /** Reads any numeric column as the nearest doubles. */
    DoubleColumn doubleColumn(String column);

    /** Reads integers, booleans (0 or 1), dates (epoch days), timestamps (epoch ns) and decimals of up to 18 digits (unscaled). */
    LongColumn longColumn(String column);

    /** Reads a string column. Each distinct value is decoded once per slice. */
    StringColumn stringColumn(String column);

    /** Stops reading ahead and frees the cursor's memory. */
    @Override
    void close();

    /** One selected column of the current batch. It is null for the ticks of a source that lacks it. */
    interface Values {
        /** Whether the tick at this index of the batch has no value. */
        boolean isNull(int index);
    }

    /** A column as doubles. */
    interface DoubleColumn extends Values {
        /** The batch's values, with NaN for a null. */
        double[] values();
    }

    /** A column as longs. */
    interface LongColumn extends Values {
        /** The batch's values, with 0 for a null. */
        long[] values();
    }

    /** A column as strings. */
    interface StringColumn extends Values {
        /** The value of the tick at this index of the batch, or null. */
        @Nullable
        String get(int index);
    }
}
