package io.ticklake.market;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.NoteSymbols;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.market.internal.PriceColumns;
import io.ticklake.market.internal.ReferenceRow;
import io.ticklake.market.internal.actions.Action;
import io.ticklake.market.internal.actions.Adjust;
import io.ticklake.market.internal.actions.Companies;
import io.ticklake.market.internal.actions.Terms;
import io.ticklake.market.internal.history.PriceHistory;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits, dividends and changes of ticker, for adjusting prices. Immutable: each refinement returns a new value.
 *
 * <pre>{@code
 * TickSource adjusted = Actions.of(lake.table("actions").scan()).adjust(lake.table("trades").scan().from(start));
 * }</pre>
 *
 * <p>Adjusted rows are in the terms of an <i>anchor</i>: their prices, sizes and symbols are those of the shares as they were
 * then. By default it is the start of the rows, which needs no later data.
 */
public final class Actions {
    /** Yahoo's tables have one of these columns, and prices that it has adjusted for splits. */
    private static final List<String> YAHOO_COLUMNS = List.of("Stock Splits", "Adj Close");

    private final PlannedSource actions;
    private final Companies companies;
    private final Choices choices;

    /** A null is a default, which the rows to adjust decide. */
    private record Choices(
            @Nullable Instant anchor,
            @Nullable TickSource model,
            Dividends dividends,
            List<String> prices,
            List<String> sizes) {}

    private Actions(PlannedSource actions, Companies companies, Choices choices) {
        this.actions = actions;
        this.companies = companies;
        this.choices = choices;
    }

    /**
     * A table of {@code ts}, {@code symbol}, and the optional {@code split} (new shares for one old), {@code dividend} (cash
     * for one old share) and {@code new_symbol}. A row replaces one of the same time and symbol.
     */
    public static TableSpec spec() {
        return ReferenceRow.spec(
                Column.optional(Action.SPLIT, ColumnType.DOUBLE),
                Column.optional(Action.DIVIDEND, ColumnType.DOUBLE),
                Column.optional(Action.NEW_SYMBOL, ColumnType.STRING));
    }

    /**
     * The actions in rows with any of the columns of {@link #spec}. Each takes effect at its time. This call reads the
     * changes of ticker.
     *
     * @throws InvalidInputException if the rows have none of those columns, or two changes contradict each other
     */
    public static Actions of(TickSource actions) {
        PlannedSource source = PlannedSource.of(actions);
        Plan plan = source.input();
        ReferenceRow.requireColumns(plan.type(), "A table of actions", Action.COLUMNS);
        return new Actions(
                source.then(plan),
                Companies.read(source),
                new Choices(null, null, Dividends.LAST_PRICE, List.of(), List.of()));
    }

    /**
     * Sets the anchor, which includes the actions of that very instant. Rows that start before it look ahead, as the usual
     * back-adjusted prices do: see {@link TickSource#allowLookAhead}.
     */
    public Actions inTermsOf(Instant anchor) {
        return with(new Choices(anchor, choices.model, choices.dividends, choices.prices, choices.sizes));
    }

    /**
     * Measures dividends against another source's prices, and makes its start the default anchor. Quotes that are adjusted
     * like their trades get exactly the same factors.
     */
    public Actions like(TickSource unadjusted) {
        return with(new Choices(choices.anchor, unadjusted, choices.dividends, choices.prices, choices.sizes));
    }

    /** Says how dividends count; {@link Dividends#LAST_PRICE} by default. */
    public Actions dividends(Dividends value) {
        return with(new Choices(choices.anchor, choices.model, value, choices.prices, choices.sizes));
    }

    /** Names all columns of prices, in place of the recorded price and those with usual names such as {@code bid} and {@code close}. */
    public Actions prices(String... columns) {
        return with(new Choices(choices.anchor, choices.model, choices.dividends, List.of(columns), choices.sizes));
    }

    /** Names all columns of sizes, which move against splits, in place of the recorded size and those with usual names. */
    public Actions sizes(String... columns) {
        return with(new Choices(choices.anchor, choices.model, choices.dividends, choices.prices, List.of(columns)));
    }

    /**
     * Adjusts ticks or bars. Each company keeps the ticker that it had at the anchor. One that is listed later under a ticker
     * which another has given up is {@code FB#2}, {@code FB#3} and so on. No later filter moves the anchor. If the rows have no
     * {@link TickSource#from start}, this call reads the first.
     *
     * @throws InvalidInputException if the prices cannot be told, are adjusted already, or were joined or filled in. Reading
     *     fails at an action inside a bar, and at a dividend that is not less than the price.
     */
    public TickSource adjust(TickSource rows) {
        return adjust(rows, anchorFor(rows));
    }

    /**
     * Adjusts only the companies that have these tickers at the anchor, under whatever tickers they trade, and those that are
     * listed under them later. If the rows have no start, the default anchor is the first row of these tickers.
     */
    public TickSource adjust(TickSource rows, Collection<String> tickers) {
        long anchor = anchorFor(rows, source -> source.symbols(tickers));
        TickSource sinceAnchor = choices.anchor == null && choices.model == null && anchor != Long.MIN_VALUE
                ? rows.from(Instant.EPOCH.plusNanos(anchor))
                : rows;
        List<String> names = tickers.stream()
                .flatMap(ticker -> companies.namesUnder(ticker, anchor))
                .toList();
        return reportingNames(adjust(sinceAnchor, anchor).symbols(names));
    }

    /** Tells the scan's own listener of names that have no row. The scan sees only tickers, and those may have some. */
    private static TickSource reportingNames(TickSource adjusted) {
        PlannedSource source = PlannedSource.of(adjusted);
        Plan rows = source.input();
        return rows.steps()
                .filter(NoteSymbols.class::isInstance)
                .findFirst()
                .<TickSource>map(
                        scan -> source.extendedBy(new NoteSymbols(rows, new Object(), ((NoteSymbols) scan).listener())))
                .orElse(adjusted);
    }

    private long anchorFor(TickSource rows) {
        return anchorFor(rows, UnaryOperator.identity());
    }

    private long anchorFor(TickSource rows, UnaryOperator<TickSource> narrow) {
        return choices.anchor == null
                ? startOf(narrow.apply(requireNonNullElse(choices.model, rows)))
                : Math.min(Long.MAX_VALUE - 1, Times.toUnitsClamped(choices.anchor, ColumnType.TIMESTAMP_NS));
    }

    private TickSource adjust(TickSource rows, long anchor) {
        PlannedSource source = PlannedSource.of(rows);
        RowType all = source.type();
        for (String column : YAHOO_COLUMNS) {
            if (choices.prices.isEmpty() && all.schema().find(column).isPresent()) {
                throw new InvalidInputException(
                        "These rows have Yahoo's column '" + column
                                + "', and its prices are adjusted already. If they are as they were traded, name them with prices(...) or --prices");
            }
        }
        PlannedSource model = PlannedSource.of(requireNonNullElse(choices.model, rows));
        String price = mainPrice(model.type(), choices.model == null ? choices.prices : List.of());
        String tradeFlag = model.type().meanings().within(model.type().schema()).tradeFlag();
        Plan history = PriceHistory.of(
                model.input(List.of(price)),
                Stream.of(price, tradeFlag).filter(Objects::nonNull).toList());
        Terms terms = new Terms(actions.input(), companies, anchor, choices.dividends, history, price);
        return source.extendedBy(Adjust.of(
                source.input(),
                precedes(rows, anchor),
                terms,
                PriceColumns.prices(all, choices.prices),
                PriceColumns.sizes(all, choices.sizes)));
    }

    /** Whether some rows need later actions. An anchor that was chosen counts whether or not there are any yet. */
    private boolean precedes(TickSource rows, long anchor) {
        if (choices.anchor == null && choices.model == null) {
            return false;
        }
        long start = startOf(rows);
        if (start >= anchor || choices.anchor != null) {
            return start < anchor;
        }
        return actions.between(Instant.EPOCH.plusNanos(start).plusNanos(1), Instant.EPOCH.plusNanos(anchor + 1))
                        .count()
                > 0;
    }

    private Actions with(Choices next) {
        return new Actions(actions, companies, next);
    }

    /** The column that dividends are measured against: a bar's close, a trade's price, or else the first of the prices. */
    private static String mainPrice(RowType rows, List<String> named) {
        List<String> prices = PriceColumns.prices(rows, named);
        String usual = rows.isBars() ? "close" : rows.meanings().priceOrUsual();
        return prices.stream().filter(usual::equalsIgnoreCase).findFirst().orElse(prices.get(0));
    }

    /** In epoch nanoseconds: where the rows' range starts, or else their first row. With neither, the least long. */
    private static long startOf(TickSource rows) {
        RowType type = PlannedSource.of(rows).type();
        if (type.bounds().range().hasStart()) {
            return type.bounds().range().start();
        }
        Column start = type.startColumn();
        TickSource times = rows.select(start.name());
        // The first bar is the one that ends first.
        // The first tick is in the first batch, which need not be sorted to find it.
        try (Feed first =
                PlannedSource.of(type.isBars() ? times.limit(1) : times).openBySymbol()) {
            Batch batch = first.next();
            if (batch == null) {
                return Long.MIN_VALUE;
            }
            long[] stored = batch.longs(batch.schema().indexOf(start.name())).values();
            return TimeRange.nanosOf(
                    Arrays.stream(stored, 0, batch.size()).min().orElseThrow(), start.type());
        }
    }
}
