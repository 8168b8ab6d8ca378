package io.ticklake.engine.internal.asof;

import static io.ticklake.engine.internal.asof.SymbolQueues.END;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.inventory.SymbolWatch;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Each trade with the quote in force, in the trades' replay order. Both sides are walked once, side by side and symbol by
 * symbol, so the quotes need no sorting by time. They are read from the first trade on; what was in force before it comes
 * from {@link LastTicks}.
 */
public final class AsOfFeed implements Feed {
    /** Small enough for the second-level cache, and large enough to outweigh visiting thousands of symbols. */
    private static final int PIECE_ROWS = 32_768;

    private static final String PREFIX = "quote_";

    private final AsOfRule rule;
    private final Selection quoteSide;
    private final SymbolWatch quoteWatch;
    private final long quoteMemoryBytes;
    private final long toleranceNanos;
    private final BatchCursor trades;
    private final RowOrder keys;
    private final RowOrder quoteKeys;
    private final List<Integer> quoteColumns;
    private final SymbolTable symbols = new SymbolTable();
    private final LastValues inForce;
    private final SymbolQueues queuedTrades = new SymbolQueues();
    private final SymbolQueues queuedQuotes = new SymbolQueues();
    private final Batch joined;

    /** For each track of {@link #inForce}: the place for each trade whose quote is not yet copied. */
    private final int[][] matches;

    private @Nullable BatchCursor quotes;

    /** No quote up to this time is still to be loaded. */
    private long quotesKnownUpTo;

    private int[] symbolOfEntry = {};

    /** Takes over the trades. */
    public AsOfFeed(Feed trades, Selection quotes, SymbolWatch quoteWatch, AsOfRule rule, long quoteMemoryBytes) {
        this.rule = rule;
        this.quoteSide = quotes;
        this.quoteWatch = quoteWatch;
        this.quoteMemoryBytes = quoteMemoryBytes;
        this.toleranceNanos = rule.tolerance() == null || rule.tolerance().toDays() > 100_000
                ? -1
                : rule.tolerance().toNanos();
        this.trades = new BatchCursor(trades);
        this.quoteKeys =
                quotes.inReplayTime().table().orderOf(quotes.projection().schema());
        this.quoteColumns = shown(quotes).stream()
                .map(column -> quoteKeys.schema().indexOf(column.name()))
                .toList();
        RowOrder left = trades.order();
        this.keys = new RowOrder(
                join(left.schema(), left.schema(), quotes), left.time(), left.sequence(), left.symbol(), left.start());
        this.inForce = new LastValues(quoteKeys, rule.fills());
        this.joined = new Batch(keys.schema());
        this.matches = new int[inForce.tracks()][PIECE_ROWS];
    }

    /** The trades' columns and then the quotes', which are nullable and take a prefix where their name is {@code taken}. */
    public static Schema join(Schema trades, Schema taken, Selection quotes) {
        Schema result = trades;
        for (Column column : shown(quotes)) {
            String name = column.name();
            while (taken.find(name).isPresent() || result.find(name).isPresent()) {
                name = PREFIX + name;
            }
            result = result.with(Column.optional(name, column.type()));
        }
        return result;
    }

    @Override
    public RowOrder order() {
        return keys;
    }

    @Override
    public @Nullable Batch next() {
        if (!trades.hasRow()) {
            if (quotes != null) {
                quoteWatch.end();
            }
            return null;
        }
        int from = trades.row();
        int to = Math.min(trades.size(), from + PIECE_ROWS);
        BatchCursor coming = quotes == null
                ? startQuotesAt(Times.toInstant(trades.timeNanos(from), ColumnType.TIMESTAMP_NS))
                : quotes;
        if (from == 0) {
            symbolOfEntry = symbols.idsOf(trades.symbols().pool());
        }
        joined.clear();
        for (int column = 0; column < trades.order().schema().size(); column++) {
            joined.vector(column).append(trades.batch().vector(column), from, to - from);
        }
        for (int first = from; first < to; ) {
            while (quotesKnownUpTo < trades.timeNanos(first)) {
                loadQuotes(coming);
            }
            int end = first + 1;
            while (end < to && trades.timeNanos(end) <= quotesKnownUpTo) {
                end++;
            }
            match(first, end, coming);
            copyQuotes(end - first);
            first = end;
        }
        trades.moveTo(to);
        return joined;
    }

    @Override
    public void close() {
        trades.close();
        if (quotes != null) {
            quotes.close();
        }
    }

    /** Takes in the rest of the quotes at hand, and queues the next batch of them. */
    private void loadQuotes(BatchCursor coming) {
        for (int symbol = 0; symbol < symbols.size(); symbol++) {
            for (int quote = queuedQuotes.head(symbol); quote != END; quote = queuedQuotes.after(quote)) {
                inForce.take(symbol, quote);
            }
            queuedQuotes.skipTo(symbol, END);
        }
        inForce.carry();
        coming.moveTo(coming.size());
        if (coming.hasRow()) {
            quoteWatch.see(coming.batch());
            int[] symbolOfQuoteEntry = symbols.idsOf(coming.symbols().pool());
            queuedQuotes.fill(coming.symbols().ids(), symbolOfQuoteEntry, symbols.size(), 0, coming.size());
            inForce.show(coming.batch(), symbols.size());
            quotesKnownUpTo = coming.latestNanos();
        } else {
            quotesKnownUpTo = Long.MAX_VALUE;
        }
    }

    /** Finds the quotes of a range of trades. Going symbol by symbol reads the quotes in the order in which they lie. */
    private void match(int from, int to, BatchCursor coming) {
        queuedTrades.fill(trades.symbols().ids(), symbolOfEntry, symbols.size(), from, to);
        for (int symbol = 0; symbol < symbols.size(); symbol++) {
            int quote = queuedQuotes.head(symbol);
            for (int trade = queuedTrades.head(symbol); trade != END; trade = queuedTrades.after(trade)) {
                long time = trades.timeNanos(trade);
                for (; quote != END && precedes(coming, quote, time, trade); quote = queuedQuotes.after(quote)) {
                    inForce.take(symbol, quote);
                }
                boolean stale = isStale(symbol, time);
                for (int track = 0; track < matches.length; track++) {
                    matches[track][trade - from] = stale ? LastValues.NOWHERE : inForce.placeOf(track, symbol);
                }
            }
            queuedQuotes.skipTo(symbol, quote);
        }
    }

    private boolean precedes(BatchCursor coming, int quote, long tradeTime, int trade) {
        long time = coming.timeNanos(quote);
        if (time != tradeTime) {
            return time < tradeTime;
        }
        int order = rule.sequenced() ? Long.compare(coming.sequence(quote), trades.sequence(trade)) : 0;
        return order < 0 || (order == 0 && !rule.strict());
    }

    private boolean isStale(int symbol, long tradeTime) {
        return toleranceNanos >= 0
                && Long.compareUnsigned(
                                tradeTime - inForce.timeOf(symbol) * Times.nanosPerUnit(quoteKeys.timeType()),
                                toleranceNanos)
                        > 0;
    }

    private void copyQuotes(int count) {
        int target = trades.order().schema().size();
        for (int column : quoteColumns) {
            inForce.copy(column, matches[inForce.trackOf(column)], count, joined.vector(target++));
        }
    }

    /** Finds what is in force at the first trade, and opens the quotes from there on. */
    private BatchCursor startQuotesAt(Instant first) {
        FileSet source = quoteSide.inReplayTime();
        Function<Instant, Predicate> from =
                time -> source.table().bind(Filter.atLeast(source.timeColumn().name(), time));
        warmUp(
                toleranceNanos < 0 ? quoteSide : quoteSide.where(from.apply(first.minusNanos(toleranceNanos))),
                first,
                LastValues.ALL_TRACKS);
        for (int column : quoteColumns) {
            Column quoted = quoteKeys.schema().column(column);
            if (rule.fills() && quoted.nullable()) {
                warmUp(quoteSide.where(quoted, KeySet.FULL), first, column);
            }
        }
        quotes = new BatchCursor(quoteSide.where(from.apply(first)).rows(false));
        loadQuotes(quotes);
        return quotes;
    }

    /** Takes in each symbol's last row before a time: one track of it, or all. */
    private void warmUp(Selection rows, Instant before, int track) {
        Batch last = new LastTicks(rows, before, quoteMemoryBytes).next();
        if (last != null) {
            quoteWatch.see(last);
            inForce.takeAll(last, symbols, track);
        }
    }

    private static List<Column> shown(Selection quotes) {
        return quotes.columns().stream()
                .filter(column -> !column.equals(quotes.symbolColumn()))
                .toList();
    }
}
