package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Adds ticks one at a time, in any order, with no object per tick. Not thread-safe.
 *
 * <pre>{@code
 * rows.tick(timeNanos, "BAGO").set("price", 101.25).set("size", 300);
 * }</pre>
 *
 * <p>A column that is not set is null. A value that does not fit its column exactly is refused, never rounded; a double
 * counts as the decimal that it prints as. It is an {@link InvalidInputException} that names the row, the column and
 * the value, thrown by this call, a later one or the commit. Nothing of that write is then committed, even if the error
 * is caught. Setting a column again replaces its value.
 */
public interface RowAppender {
    /**
     * Begins the next row, at a time in epoch nanoseconds. A number that is a time of the years 1990 to 2099 in
     * milliseconds or microseconds is refused.
     */
    RowAppender tick(long timeNanos, String symbol);

    /** Begins the next row, at this very time. */
    RowAppender tick(Instant time, String symbol);

    /** Sets a numeric column, or a timestamp column in epoch nanoseconds as {@link #tick(long, String)} takes them. */
    RowAppender set(String column, long value);

    /** Sets a numeric column. */
    RowAppender set(String column, double value);

    /** Sets a column from a String, Boolean, Number, LocalDate, Instant, {@code byte[]} or null. */
    RowAppender set(String column, @Nullable Object value);
}
