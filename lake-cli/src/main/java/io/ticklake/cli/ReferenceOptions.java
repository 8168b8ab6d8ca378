package io.ticklake.cli;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.market.Actions;
import io.ticklake.market.Dividends;
import io.ticklake.market.Universe;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The reference data of a query: its universe, and the actions that it is adjusted for. */
final class ReferenceOptions {
    @Option(
            names = "--universe",
            paramLabel = "TABLE",
            description = "Only symbols while this table says that they are members.")
    @Nullable
    TableRef universe;

    @Option(
            names = "--adjust",
            paramLabel = "ACTIONS",
            description = "Adjust for this table's splits, dividends and changes of ticker, in the terms of the start.")
    @Nullable
    TableRef adjust;

    @Option(
            names = "--adjust-to",
            paramLabel = "DATE",
            description = "Adjust to the terms of this date or time. A later one than the start looks ahead.")
    Converters.@Nullable Time adjustTo;

    @Option(
            names = "--dividends",
            paramLabel = "HOW",
            description = "What --adjust measures dividends against: last-price (default), ex-date-close or ignored.")
    @Nullable
    Dividends dividends;

    @Option(
            names = "--prices",
            split = ",",
            paramLabel = "COL",
            description = "The prices to adjust, in place of those with usual names.")
    List<String> prices = new ArrayList<>();

    @Option(names = "--sizes", split = ",", paramLabel = "COL", description = "The same for sizes.")
    List<String> sizes = new ArrayList<>();

    private final Set<String> namesUsed = new HashSet<>();
    private @Nullable Actions likeFirst;

    /** Whether rows have the columns of actions, members or rolls, and no prices. */
    static boolean isReferenceData(TickSource rows) {
        return hasAny(rows, "split", "dividend", "new_symbol", "member", "contract")
                && !hasAny(rows, "price", "close", "bid");
    }

    /** Whether the rows are no longer a plain scan of their table. */
    boolean given() {
        return universe != null || adjust != null;
    }

    /** Refuses the details of an adjustment that does not take place. A command that stitches prices has a use for some. */
    void check(boolean stitches) {
        boolean idle = dividends != null || !sizes.isEmpty() || (!stitches && (adjustTo != null || !prices.isEmpty()));
        if (adjust == null && idle) {
            throw new UsageException(
                    "--adjust-to, --dividends, --prices and --sizes need --adjust ACTIONS, or for futures --stitch");
        }
    }

    /** The members' rows. {@code open} gives a table at the query's version. */
    TickSource filter(TickSource rows, Function<TableRef, Scan> open) {
        return universe == null ? rows : Universe.of(open.apply(universe)).filter(rows);
    }

    /**
     * Applies {@code --adjust}, if it is given. The first rows that it gets set the terms for all.
     *
     * @param tickers those of the companies to keep, or null for all
     */
    TickSource adjusted(TickSource rows, @Nullable List<String> tickers, Function<TableRef, Scan> open) {
        if (adjust == null) {
            return rows;
        }
        Actions own = likeFirst;
        if (own == null) {
            own = Actions.of(open.apply(adjust)).dividends(requireNonNullElse(dividends, Dividends.LAST_PRICE));
            own = adjustTo == null ? own : own.inTermsOf(adjustTo.instant(rows.session()));
            likeFirst = own.like(rows);
        }
        own = own.prices(namedIn(rows, prices)).sizes(namedIn(rows, sizes));
        return tickers == null ? own.adjust(rows) : own.adjust(rows, QueryCommand.stripped(tickers));
    }

    /** Refuses a name in {@code --prices} or {@code --sizes} that none of the adjusted tables had. */
    void requireNamesUsed() {
        for (String name : QueryCommand.stripped(
                Stream.concat(prices.stream(), sizes.stream()).toList())) {
            if (likeFirst != null && !namesUsed.contains(name)) {
                throw new UsageException("No table has the column '" + name + "' of --prices or --sizes");
            }
        }
    }

    private static boolean hasAny(TickSource rows, String... columns) {
        return Stream.of(columns).anyMatch(name -> rows.schema().find(name).isPresent());
    }

    private String[] namedIn(TickSource rows, List<String> names) {
        List<String> own = QueryCommand.stripped(names).stream()
                .filter(name -> rows.schema().find(name).isPresent())
                .toList();
        namesUsed.addAll(own);
        return own.toArray(String[]::new);
    }
}
