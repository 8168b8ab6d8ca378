package io.ticklake.engine.internal.asof;

import io.ticklake.AsOf;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Schema;
import io.ticklake.engine.internal.replay.Feed;
import io.ticklake.engine.internal.replay.Lane;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.Selection;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.store.internal.Keys;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Each trade with the quote in force, in the trades' replay order. Both sides are walked once, side by side. Quotes are
 * read from the first trade on; what was in force before it comes from {@link LastTicks}.
 */
public final class AsOfFeed implements Feed {
    /** Small enough for the second-level cache, and large enough to outweigh carrying thousands of symbols. */
    static final int PIECE_ROWS = 32_768;

    private static final String PREFIX = "quote_";

    private final AsOf rule;
    private final Selection quoteSide;
    private final long quoteMemoryBytes;
    private final long toleranceNanos;
    private final Lane trades;
    private final Keys keys;
    private final Keys quoteKeys;
    private final List<Integer> quoteColumns;
    private final SymbolTable symbols = new SymbolTable();
    private final LastValues inForce;
    private final Batch joined;

    /** For each track of {@link #inForce}: the row for each trade whose quote is not yet copied. */
    private final int[][] matches;

    private @Nullable Lane quotes;
    private int loadedUpTo;
    private int[] symbolOfEntry = {};

    /** Takes over the trades. */
    public AsOfFeed(Feed trades, Selection quotes, AsOf rule, long quoteMemoryBytes) {
        this.rule = rule;
        this.quoteSide = quotes;
        this.quoteMemoryBytes = quoteMemoryBytes;
        this.toleranceNanos = rule.tolerance() == null || rule.tolerance().toDays() > 100_000
                ? -1
                : rule.tolerance().toNanos();
        this.trades = new Lane(trades);
        this.quoteKeys =
                Keys.of(quotes.projection().schema(), quotes.inReplayTime().table(), quotes.isBars());
        this.quoteColumns = shown(quotes).stream()
                .map(column -> quoteKeys.schema().indexOf(column.name()))
                .toList();
        Keys left = trades.keys();
        this.keys = new Keys(
                join(left.schema(), left.schema(), quotes), left.time(), left.symbol(), left.sequence(), left.bars());
        this.inForce = new LastValues(quoteKeys, symbols, rule.fills());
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
    public Keys keys() {
        return keys;
    }

    @Override
    public @Nullable Batch next() {
        if (!trades.hasRow()) {
            return null;
        }
        int from = trades.row();
        int to = Math.min(trades.size(), from + PIECE_ROWS);
        Lane coming = quotes == null
                ? startQuotesAt(Times.toInstant(trades.timeNanos(from), ColumnType.TIMESTAMP_NS))
                : quotes;
        if (from == 0) {
            symbolOfEntry = symbols.idsOf(trades.symbols().pool());
        }
        joined.clear();
        for (int column = 0; column < trades.keys().schema().size(); column++) {
            joined.vector(column).append(trades.batch().vector(column), from, to - from);
        }
        int matched = 0;
        for (int trade = from; trade < to; trade++) {
            while (!takeQuotesBefore(trade, coming)) {
                copyQuotes(matched);
                matched = 0;
                loadedUpTo = Math.min(coming.size(), coming.row() + PIECE_ROWS);
                inForce.load(coming.batch(), coming.row(), loadedUpTo);
            }
            match(trade, matched++);
        }
        copyQuotes(matched);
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

    /** Takes in the quotes that precede a trade; false if it needs the next piece of them loaded first. */
    private boolean takeQuotesBefore(int trade, Lane coming) {
        long time = trades.timeNanos(trade);
        int quote = coming.row();
        for (; quote < loadedUpTo && precedes(coming, quote, time, trade); quote++) {
            inForce.take(quote);
        }
        coming.moveTo(quote);
        if (quote < loadedUpTo) {
            return true;
        }
        boolean more = coming.hasRow();
        loadedUpTo = coming.row();
        return !more;
    }

    private boolean precedes(Lane coming, int quote, long tradeTime, int trade) {
        long time = coming.timeNanos(quote);
        if (time != tradeTime) {
            return time < tradeTime;
        }
        int order = rule.sequenced() ? Long.compare(coming.sequence(quote), trades.sequence(trade)) : 0;
        return order < 0 || (order == 0 && !rule.strict());
    }

    private void match(int trade, int place) {
        int symbol = symbolOfEntry[trades.symbols().ids()[trade]];
        boolean stale = false;
        if (toleranceNanos >= 0) {
            long quoted = inForce.rows()
                    .longs(quoteKeys.time())
                    .values()[inForce.rowOf(inForce.trackOf(quoteKeys.time()), symbol)];
            stale = Long.compareUnsigned(
                            trades.timeNanos(trade) - quoted * Times.nanosPerUnit(quoteKeys.timeType()), toleranceNanos)
                    > 0;
        }
        for (int track = 0; track < matches.length; track++) {
            matches[track][place] = stale ? LastValues.NO_ROW : inForce.rowOf(track, symbol);
        }
    }

    private void copyQuotes(int count) {
        int target = trades.keys().schema().size();
        for (int column : quoteColumns) {
            joined.vector(target++)
                    .gather(inForce.rows().vector(column), matches[inForce.trackOf(column)], 0, count, 0);
        }
    }

    /** Finds what is in force at the first trade, and opens the quotes from there on. */
    private Lane startQuotesAt(Instant first) {
        Source source = quoteSide.inReplayTime();
        Function<Instant, Predicate> from =
                time -> source.table().bind(Filter.atLeast(source.timeColumn().name(), time));
        warmUp(
                toleranceNanos < 0 ? quoteSide : quoteSide.where(from.apply(first.minusNanos(toleranceNanos))),
                first,
                -1);
        for (int column : quoteColumns) {
            Column quoted = quoteKeys.schema().column(column);
            if (rule.fills() && quoted.nullable()) {
                warmUp(quoteSide.where(quoted, KeySet.FULL), first, column);
            }
        }
        quotes = new Lane(
                new OrderedRows(quoteSide.where(from.apply(first)), quoteMemoryBytes, OrderedRows.ALWAYS_SORT));
        return quotes;
    }

    /** Takes in each symbol's last row before a time: one track of it, or all if that is -1. */
    private void warmUp(Selection rows, Instant before, int track) {
        Batch last = new LastTicks(rows, before, quoteMemoryBytes).next();
        if (last != null) {
            inForce.load(last, 0, last.size());
            for (int row = 0; row < last.size(); row++) {
                if (track < 0) {
                    inForce.take(row);
                } else {
                    inForce.take(row, track);
                }
            }
        }
    }

    private static List<Column> shown(Selection quotes) {
        return quotes.columns().stream()
                .filter(column -> !column.equals(quotes.symbolColumn()))
                .toList();
    }
}
