package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Rows in time: a {@link Scan}, or any chain of steps made from one. It is an immutable value that reads nothing until it
 * is run, and gives the same rows each time. Each step means what it would if it ran on the result of the one before. A
 * name or a type that does not fit is an {@link InvalidInputException} at once. Thread-safe; its readers and cursors are not.
 *
 * <p>A <i>series</i> is what has one price history: a symbol, with any columns that {@link TableSpec#series} or {@link #by}
 * adds. Bars, joins, last values, coverage, {@code prev} and {@code fill} work for each series on its own.
 */
public interface TickSource {
    /** The columns of the result. */
    Schema schema();

    /** The session that gives its rows their {@code date} and aligns its bars. */
    Session session();

    /**
     * Chooses the result's columns, in this order. Later steps still know each row's time and series.
     *
     * @throws InvalidInputException if there are none, or one is unknown or comes twice
     */
    TickSource select(List<String> columns);

    /** Chooses the result's columns, in this order. */
    default TickSource select(String... columns) {
        return select(List.of(columns));
    }

    /**
     * Stops after this many rows.
     *
     * @throws InvalidInputException if the number is negative
     */
    TickSource limit(long rows);

    /** Keeps the rows for which the filter is true. */
    TickSource where(Filter filter);

    /** Keeps the rows for which a condition is true; see {@link Filter#parse(String)}. */
    default TickSource where(String condition) {
        return where(Filter.parse(condition));
    }

    /** Keeps the rows of these symbols. Their order here does not matter. */
    TickSource symbols(Collection<String> symbols);

    /** Keeps the rows of these symbols. Their order here does not matter. */
    default TickSource symbols(String... symbols) {
        return symbols(List.of(symbols));
    }

    /** Keeps the ticks at or after an instant, or the bars that start then or later. */
    TickSource from(Instant start);

    /** Keeps the ticks before an instant, or the bars that have ended by then. */
    TickSource until(Instant end);

    /** Keeps the rows from {@code start} up to, but not at, {@code end}. */
    TickSource between(Instant start, Instant end);

    /** Keeps the trading dates from {@code start} up to, but not on, {@code end}. */
    TickSource between(LocalDate start, LocalDate end);

    /**
     * Adds a column that an expression computes, such as {@code (bid + ask) / 2}, or replaces the one of that name.
     *
     * @throws InvalidInputException if it would replace the time, the symbol or the sequence
     */
    TickSource with(String name, String expression);

    /** Adds columns of text, integers or booleans to the series, for all later steps. Null is a value like any other. */
    TickSource by(String... columns);

    /** Makes the symbol the whole series for all later steps, as for bars over all venues. */
    TickSource bySymbolAlone();

    /**
     * Sums the rows into bars, in order of their end and series. Sums run in replay order, so they are repeatable.
     *
     * @throws InvalidInputException if the price or the size is missing or not a number, or if these are bars already
     *     and the new ones are not by time. Reading fails at a negative size, or if a new bar would split an old one.
     */
    TickSource bars(Bars bars);

    /**
     * Gives each of these rows the quote of its series that was in force, or nulls. The quote's selected columns follow
     * the row's, without its series and with the prefix {@code quote_} where a name is taken. Leave the quotes' time open:
     * the join reads only as far back as it has to, across days if need be.
     *
     * @throws InvalidInputException if the rule needs a sequence or a series column that one side lacks
     */
    TickSource asOf(TickSource quotes, AsOf rule);

    /** Each series' last row before a time, for warming up. It searches backwards, and does not read all history. */
    TickSource lastBefore(Instant time);

    /**
     * Each series' row that a tick at this time would get under a rule, which may {@link AsOf#fill fill} nulls and bound
     * their {@link AsOf#within age}.
     *
     * @throws InvalidInputException if the rule has an offset, a direction, a symbol or a sequence
     */
    TickSource lastBefore(Instant time, AsOf rule);

    /**
     * After each quote, its symbol's best bid and ask over the values of a column, such as {@code venue}, with their sizes
     * and where they stand. The prices are {@code bid} and {@code ask}, or named like {@code bid_price}. Of equal prices
     * the larger size is the best, and then the earlier quote.
     *
     * @param maxAge how long a venue's bid or ask counts
     */
    TickSource consolidate(String column, Duration maxAge);

    /**
     * One column as a matrix: a row for each time, which for bars is their {@code end}, and a column for each series, in
     * their order. A cell holds the series' last value at exactly that time, or null. A column is named by its symbol, or
     * like {@code BAGO/IEX}. This call reads the source once, to learn its series.
     *
     * @throws InvalidInputException if there are more than 10,000 series
     */
    TickSource wide(String column);

    /**
     * Lets this be replayed or merged although it uses later data, as a {@link AsOf#forward forward} join does. A later
     * step that looks ahead needs this again.
     */
    TickSource allowLookAhead();

    /** The number of rows, taken from statistics wherever they settle it. */
    long count();

    /** What is there by series and date, with the number of gaps longer than {@code longGap}. */
    Coverage coverage(Duration longGap);

    /**
     * What is there while a market is open, by its trading dates. Holidays are not missing, and a break is no gap.
     *
     * @throws InvalidInputException if the rows or their range reach a date that the calendar does not know
     */
    Coverage coverage(Duration longGap, TradingCalendar calendar);

    /** The plan, a step to a line, with the columns, filters and order that were pushed down to each table. It reads nothing. */
    String describe();

    /**
     * Reads the rows as Arrow batches: in replay order, except from a scan that did not ask for it. The caller closes
     * the reader; that, even early, frees all that it took from the allocator. A batch is valid until the next is
     * loaded.
     */
    ArrowReader toArrow(BufferAllocator allocator);

    /**
     * Replays the rows in their total order: time, sequence (if declared), symbol, arrival. The time of a bar, computed
     * or stored, is its {@code end}. The caller closes the cursor.
     *
     * @throws InvalidInputException if another tool's data has no time or symbol column, or if this uses later data
     *     without {@link #allowLookAhead}
     */
    TickCursor replay();

    /** Replays the same ticks as {@link #replay}, as arrays of primitives. The caller closes the cursor. */
    TickBatchCursor replayBatches();
}
