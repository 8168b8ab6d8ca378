package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * A query over one version of a table. It is an immutable value and thread-safe: each refinement returns a new scan and
 * reads nothing. An unknown column, or a value that cannot be compared with its column, is an {@link
 * InvalidInputException} at once. Filters add up. Ranges include their start and exclude their end.
 */
public interface Scan extends TickSource {
    /** Keeps the rows for which the filter is true. */
    Scan where(Filter filter);

    /** Keeps the rows for which a condition is true; see {@link Filter#parse(String)}. */
    default Scan where(String condition) {
        return where(Filter.parse(condition));
    }

    /** Keeps the ticks of these symbols. Their order here does not matter. */
    Scan symbols(Collection<String> symbols);

    /** Keeps the ticks of these symbols. Their order here does not matter. */
    default Scan symbols(String... symbols) {
        return symbols(List.of(symbols));
    }

    /** Keeps the ticks at or after an instant. */
    Scan from(Instant start);

    /** Keeps the ticks before an instant. Of stored bars it keeps only those that have ended by then. */
    Scan until(Instant end);

    /** Keeps the ticks from {@code start} up to, but not at, {@code end}. */
    default Scan between(Instant start, Instant end) {
        requireInOrder(start, end);
        return from(start).until(end);
    }

    /** Keeps the trading dates from {@code start} up to, but not on, {@code end}. */
    default Scan between(LocalDate start, LocalDate end) {
        requireInOrder(start, end);
        return where(Filter.between(TableSpec.DATE, start, end));
    }

    /** Chooses the result's columns, in this order. The default is every stored column, without {@code date}. */
    @Override
    Scan select(List<String> columns);

    @Override
    default Scan select(String... columns) {
        return select(List.of(columns));
    }

    /** Stops after this many rows, counted after every filter. Without an order, which rows those are is open. */
    @Override
    Scan limit(long rows);

    /** Makes {@link #toArrow} give its rows in the order of {@link #replay()}. */
    Scan inTimeOrder();

    /** Makes {@link #toArrow} give string columns as indexes into a dictionary, which may change with each batch. */
    Scan dictionaryEncoded();

    /** Also counts this scan's requests and bytes on a meter of the caller's. */
    Scan meteredBy(Meter meter);

    /**
     * Reports symbols that the filter names and that gave no tick, so that a misspelt one is not silently empty.
     * Without a listener they are logged as a warning. The listener is not called if there are none, and what it throws
     * ends the read.
     *
     * <p>No request is made for this, so only a read that runs to its end reports, and not one that a limit stops. A
     * count reports only if it is 0, and {@link #explain} only what statistics rule out. The quotes of an as-of join
     * report the symbols that its trades name.
     */
    Scan onMissingSymbols(Consumer<List<String>> listener);

    /** The session that gives its ticks their {@code date} and aligns its bars. */
    Session session();

    /** The number of rows, taken from statistics wherever they settle it. */
    long count();

    /**
     * Sums the ticks into bars, in order of their end and symbol. Sums run in replay order, so they are repeatable.
     *
     * @throws InvalidInputException if the price or the size is missing or not a number, or if these are bars already
     *     and the new ones are not by time. Reading fails if a new bar would split a stored one.
     */
    TickSource bars(Bars bars);

    /**
     * Gives each of these ticks, in replay order, the quote of its symbol that was in force, or nulls. The quote's
     * selected columns follow the tick's, without its symbol and with the prefix {@code quote_} where a name is taken.
     * Leave the quotes' time open: the join reads only as far back as it has to, across days if need be.
     *
     * @throws InvalidInputException if the quotes have a limit, or the rule needs a sequence that a table lacks
     */
    TickSource asOf(Scan quotes, AsOf rule);

    /**
     * Each symbol's last tick before a time, for warming up. It searches backwards, and does not read all history.
     *
     * @throws InvalidInputException if this scan has a limit
     */
    TickSource lastBefore(Instant time);

    /**
     * The symbols that occur, sorted by their UTF-8 bytes.
     *
     * @throws InvalidInputException if this scan has a limit
     */
    List<String> distinctSymbols();

    /**
     * What is there by symbol and date, with the number of gaps longer than {@code longGap}.
     *
     * @throws InvalidInputException if this scan has a limit
     */
    Coverage coverage(Duration longGap);

    /**
     * Says what {@link #toArrow} would read, from footers alone. For a replay, ask {@code inTimeOrder().explain()}.
     */
    Explanation explain();

    /**
     * Cuts this scan into at most so many runs of trading dates, of about equal size and in order. Each row is in
     * exactly one piece.
     *
     * @throws InvalidInputException unless the scan is of a version of a table and has no limit, and the pieces are 1
     *     to 100,000
     */
    List<ScanPiece> splitByDates(int pieces);

    /** Cuts this scan into ranges of symbols, in the way of {@link #splitByDates}. Their sizes are judged from a sample. */
    List<ScanPiece> splitBySymbols(int pieces);

    private static <T extends Comparable<? super T>> void requireInOrder(T start, T end) {
        if (start.compareTo(end) > 0) {
            throw new InvalidInputException("The range starts at " + start + ", after its end at " + end);
        }
    }
}
