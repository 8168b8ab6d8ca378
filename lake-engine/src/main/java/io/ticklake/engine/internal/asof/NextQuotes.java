package io.ticklake.engine.internal.asof;

import static io.ticklake.engine.internal.asof.SeriesQueues.END;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds each trade's next quote. It holds two blocks of quotes: that of the trades' time, and the one after it. A series whose
 * next quote lies further on is searched for in a read of its own, so memory does not grow with the wait.
 */
final class NextQuotes implements QuoteFinder {
    private static final int FIRST_BLOCK_ROWS = 16_384;
    private static final int MAX_BLOCK_ROWS = 1 << 22;

    /** Two blocks are held and two are spare, in arrays that grow ahead of their rows. */
    private static final int COPIES_OF_BLOCK = 8;

    private static final int NO_ROW = -1;

    private final JoinSides sides;
    private final Builder reading;
    private final Builder searching;
    private final RowOrder order;
    private final long nanosPerUnit;
    private final SeriesLookup quoteSeries;
    private final SeriesQueues queuedTrades = new SeriesQueues();
    private final SeriesQueues queuedQuotes = new SeriesQueues();
    private @Nullable BatchCursor quotes;

    /** The two blocks, then a row of nulls, then the distant quotes that searches have found. */
    private Batch held;

    private Batch spare;
    private int secondBlock;
    private int nullRow;

    // The last times of the two blocks.
    private long firstBlockEnd = Long.MIN_VALUE;
    private long secondBlockEnd = Long.MIN_VALUE;

    // By series: the row of its first quote after the blocks, or else the time up to which it is known to have none.
    private int[] distantRows = {};
    private long[] searchedUpTo = {};

    /** A block takes whole batches until it has this many rows, or as many as its memory allows. Each search raises it, to make the next less likely. */
    private int wantedBlockRows = FIRST_BLOCK_ROWS;

    private int[] matches = {};

    NextQuotes(JoinSides sides, Builder builder) {
        this.sides = sides;
        this.reading = builder.part("Reading the quotes of a join");
        this.searching = builder.part("Searching for later quotes");
        this.order = sides.plan.quotes().type().order();
        this.nanosPerUnit = Times.nanosPerUnit(order.timeType());
        this.quoteSeries = sides.newQuoteLookup();
        this.held = new Batch(order.schema());
        this.spare = new Batch(order.schema());
    }

    @Override
    public void append(int from, int to, List<Vector> targets) {
        if (quotes == null) {
            quotes = new BatchCursor(
                    Reads.open(reading, sides.plan.quotes(), times(sides.targetOf(from), Long.MAX_VALUE)));
            advance(quotes);
        }
        matches = matches.length < to - from ? new int[to - from] : matches;
        for (int first = from; first < to; ) {
            while (firstBlockEnd < sides.targetOf(first)) {
                advance(quotes);
            }
            int end = sides.endOfTargetsUpTo(firstBlockEnd, first, to);
            match(first, end);
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).gather(held.vector(sides.copied.get(i)), matches, 0, end - first, 0);
            }
            first = end;
        }
    }

    @Override
    public void close() {
        if (quotes != null) {
            quotes.close();
        }
        reading.grant().close();
        searching.grant().close();
    }

    /** Drops the first block, and reads a new second one. */
    private void advance(BatchCursor coming) {
        spare.clear();
        spare.append(held, secondBlock, nullRow - secondBlock);
        secondBlock = spare.size();
        firstBlockEnd = secondBlockEnd;
        long fitting = reading.grant().bytes() / ((long) COPIES_OF_BLOCK * Batch.rowBytes(order.schema()));
        long blockRows = Math.max(1, Math.min(wantedBlockRows, fitting));
        while (spare.size() - secondBlock < blockRows && secondBlockEnd < Long.MAX_VALUE) {
            if (coming.hasRow()) {
                spare.append(coming.batch(), 0, coming.size());
                secondBlockEnd = coming.latestNanos();
                coming.moveTo(coming.size());
            } else {
                secondBlockEnd = Long.MAX_VALUE;
            }
        }
        nullRow = spare.size();
        quoteSeries.show(spare);
        queuedQuotes.fill(quoteSeries, sides.series.size(), 0, nullRow);
        IntStream.range(0, order.schema().size())
                .forEach(column -> spare.vector(column).addNull());
        for (int series = 0; series < distantRows.length; series++) {
            int row = distantRows[series];
            distantRows[series] = row != NO_ROW && timeOf(row) > secondBlockEnd ? spare.size() : NO_ROW;
            if (distantRows[series] != NO_ROW) {
                spare.append(held, row, 1);
            }
        }
        Batch filled = spare;
        spare = held;
        held = filled;
    }

    private void match(int from, int to) {
        makeRoom();
        queuedTrades.fill(sides.tradeSeries, sides.series.size(), from, to);
        long horizon = horizonOf(sides.targetOf(to - 1));
        BitSet lacking = new BitSet();
        for (int series = 0; series < sides.series.size(); series++) {
            int quote = queuedQuotes.head(series);
            for (int trade = queuedTrades.head(series); trade != END; trade = queuedTrades.after(trade)) {
                while (quote != END && precedes(quote, trade)) {
                    quote = queuedQuotes.after(quote);
                }
                matches[trade - from] = quote == END ? NO_ROW : quote;
                if (quote == END && distantRows[series] == NO_ROW && emptyUpTo(series) < horizon) {
                    lacking.set(series);
                }
            }
            queuedQuotes.skipTo(series, quote);
        }
        if (!lacking.isEmpty()) {
            search(lacking);
            wantedBlockRows = Math.min(MAX_BLOCK_ROWS, wantedBlockRows + wantedBlockRows / 4);
        }
        for (int trade = from; trade < to; trade++) {
            int row = matches[trade - from] != NO_ROW
                    ? matches[trade - from]
                    : distantRows[sides.tradeSeries.seriesOf(trade)];
            matches[trade - from] = row == NO_ROW || sides.isTooFar(sides.targetOf(trade), timeOf(row)) ? nullRow : row;
        }
    }

    /**
     * Finds the first quote after the blocks of each of some series, as far on as the first block's trades can reach. On its way it
     * serves the other series that those trades may ask for, or each piece of trades would read the same files again.
     */
    private void search(BitSet needed) {
        long start = needed.stream().mapToLong(this::emptyUpTo).min().orElseThrow();
        long reached = horizonOf(firstBlockEnd);
        BitSet sought = quietSeries(start);
        SeriesLookup lookup = sides.newQuoteLookup();
        try (BatchCursor later = new BatchCursor(openQuotes(sought, start + 1, Times.plusClamped(reached, 1)))) {
            for (; later.hasRow(); later.moveTo(later.size())) {
                lookup.show(later.batch());
                for (int row = 0; row < later.size(); row++) {
                    int series = lookup.seriesOf(row);
                    if (sought.get(series)) {
                        sought.clear(series);
                        distantRows[series] = held.size();
                        held.append(later.batch(), row, 1);
                    }
                }
                if (!sought.intersects(needed)) {
                    reached = later.latestNanos();
                    break;
                }
            }
        }
        for (int series : sought.stream().toArray()) {
            searchedUpTo[series] = Math.max(searchedUpTo[series], reached);
        }
    }

    /** The series that have no known quote in or after the second block, and are known to have none up to a time. */
    private BitSet quietSeries(long upTo) {
        BitSet quiet = new BitSet();
        for (int series = 0; series < distantRows.length; series++) {
            quiet.set(series, distantRows[series] == NO_ROW && emptyUpTo(series) >= upTo);
        }
        for (int row = secondBlock; row < nullRow; row++) {
            quiet.clear(quoteSeries.seriesOf(row));
        }
        return quiet;
    }

    private Feed openQuotes(BitSet series, long start, long end) {
        Plan all = sides.plan.quotes();
        KeySet symbols = sides.plan.rule().against() == null ? sides.series.symbolsOf(series) : KeySet.FULL;
        return Reads.open(
                searching,
                all,
                times(start, end).and(Predicates.among(all.type().symbolColumn(), symbols)));
    }

    /** The time up to which a series without a distant quote is known to have none after the blocks. */
    private long emptyUpTo(int series) {
        return Math.max(searchedUpTo[series], secondBlockEnd);
    }

    /** The latest quote that a trade with this target can take. */
    private long horizonOf(long target) {
        return sides.toleranceNanos < 0 ? Long.MAX_VALUE : Times.plusClamped(target, sides.toleranceNanos);
    }

    private void makeRoom() {
        sides.memory.require(3 * Integer.BYTES + Long.BYTES, held.heldBytes() + spare.heldBytes());
        int known = distantRows.length;
        if (known < sides.series.size()) {
            distantRows = Arrays.copyOf(distantRows, sides.series.size());
            searchedUpTo = Arrays.copyOf(searchedUpTo, distantRows.length);
            Arrays.fill(distantRows, known, distantRows.length, NO_ROW);
            Arrays.fill(searchedUpTo, known, distantRows.length, Long.MIN_VALUE);
        }
    }

    private boolean precedes(int quote, int trade) {
        long target = sides.targetOf(trade);
        return timeOf(quote) != target
                ? timeOf(quote) < target
                : sides.tiePrecedes(held, order.sequence(), quote, trade);
    }

    private long timeOf(int row) {
        return held.longs(order.time()).values()[row] * nanosPerUnit;
    }

    private Predicate times(long start, long end) {
        return new TimeRange(start, end).asPredicate(order.schema().column(order.time()));
    }
}
