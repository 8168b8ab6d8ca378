package io.ticklake;

import io.ticklake.error.InvalidInputException;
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
    /**
     * Keeps the rows for which the filter is true. It may name a column that is not selected. One that uses {@code prev} or
     * {@code fill} looks back over the rows that the scan's other filters keep.
     */
    @Override
    Scan where(Filter filter);

    @Override
    default Scan where(String condition) {
        return where(Filter.parse(condition));
    }

    @Override
    Scan symbols(Collection<String> symbols);

    @Override
    default Scan symbols(String... symbols) {
        return symbols(List.of(symbols));
    }

    @Override
    Scan from(Instant start);

    @Override
    Scan until(Instant end);

    @Override
    Scan between(Instant start, Instant end);

    @Override
    Scan between(LocalDate start, LocalDate end);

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

    /** Joins the quotes of another scan; see {@link #asOf(TickSource, AsOf)}. */
    default TickSource asOf(Scan quotes, AsOf rule) {
        return asOf((TickSource) quotes, rule);
    }

    /**
     * The symbols that occur, sorted by their UTF-8 bytes.
     *
     * @throws InvalidInputException if this scan has a limit
     */
    List<String> distinctSymbols();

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
}
