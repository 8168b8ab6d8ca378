package io.ticklake.engine.internal.asof;

import static io.ticklake.engine.internal.asof.SeriesQueues.END;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds each trade's last quote. Both sides are walked once, side by side and series by series, so the quotes need no sorting
 * by time. If they {@link Plan#seeks seek}, they are read from the first trade on, and a search finds those in force before it.
 */
final class QuotesInForce implements QuoteFinder {
    private final JoinSides sides;
    private final Builder builder;
    private final SeriesLookup quoteSeries;
    private final LastValues inForce;
    private final SeriesQueues queuedTrades = new SeriesQueues();
    private final SeriesQueues queuedQuotes = new SeriesQueues();

    /** For each group of {@link #inForce}'s columns: the index of the value for each trade that is being matched. */
    private int[][] matches;

    private @Nullable BatchCursor quotes;

    /** No quote up to this time is still to be loaded. */
    private long knownUpTo;

    QuotesInForce(JoinSides sides, Builder builder) {
        this.sides = sides;
        this.builder = builder.part("Reading the quotes of a join");
        this.quoteSeries = sides.newQuoteLookup();
        this.inForce = new LastValues(
                sides.plan.quotes().type().order(), sides.plan.rule().fills(), sides.series, sides.memory);
        this.matches = new int[inForce.groups()][0];
    }

    @Override
    public void append(int from, int to, List<Vector> targets) {
        BatchCursor coming = quotes == null ? startAt(sides.targetOf(from)) : quotes;
        matches = matches[0].length < to - from ? new int[inForce.groups()][to - from] : matches;
        for (int first = from; first < to; ) {
            while (knownUpTo < sides.targetOf(first)) {
                load(coming);
            }
            int end = sides.endOfTargetsUpTo(knownUpTo, first, to);
            match(first, end, coming);
            for (int i = 0; i < targets.size(); i++) {
                int column = sides.copied.get(i);
                inForce.copy(column, matches[inForce.groupOf(column)], end - first, targets.get(i));
            }
            first = end;
        }
    }

    @Override
    public void close() {
        if (quotes != null) {
            quotes.close();
        }
        builder.grant().close();
    }

    private BatchCursor startAt(long firstTarget) {
        Plan all = sides.plan.quotes();
        Column time = all.type().timeColumn();
        long oldest = sides.toleranceNanos < 0 ? Long.MIN_VALUE : Times.plusClamped(firstTarget, -sides.toleranceNanos);
        TimeRange read = new TimeRange(all.seeks() ? firstTarget : oldest, Long.MAX_VALUE);
        quotes = new BatchCursor(Reads.open(builder, all, read.asPredicate(time)), builder.watermark());
        if (all.seeks()) {
            new BackwardSearch(builder, all, new TimeRange(oldest, firstTarget).asPredicate(time))
                    .fill(inForce, quoteSeries);
        }
        load(quotes);
        return quotes;
    }

    /** Takes in the rest of the quotes at hand, and queues the next batch of them. */
    private void load(BatchCursor coming) {
        for (int series = 0; series < sides.series.size(); series++) {
            for (int quote = queuedQuotes.head(series); quote != END; quote = queuedQuotes.after(quote)) {
                inForce.take(series, quote);
            }
            queuedQuotes.skipTo(series, END);
        }
        inForce.keep();
        coming.moveTo(coming.size());
        if (coming.hasRow()) {
            quoteSeries.show(coming.batch());
            inForce.show(coming.batch());
            queuedQuotes.fill(quoteSeries, sides.series.size(), 0, coming.size());
            knownUpTo = coming.latestNanos();
        } else {
            Watermark watermark = builder.watermark();
            knownUpTo = watermark.canRise() ? watermark.nanos() - 1 : Long.MAX_VALUE;
        }
    }

    /** Finds the quotes of a range of trades. Going series by series reads the quotes in the order in which they lie. */
    private void match(int from, int to, BatchCursor coming) {
        inForce.makeRoom();
        queuedTrades.fill(sides.tradeSeries, sides.series.size(), from, to);
        RowOrder order = coming.order();
        long[] quoteTimes = coming.batch().longs(order.time()).values();
        long nanosPerUnit = Times.nanosPerUnit(order.timeType());
        for (int series = 0; series < sides.series.size(); series++) {
            int quote = queuedQuotes.head(series);
            for (int trade = queuedTrades.head(series); trade != END; trade = queuedTrades.after(trade)) {
                long target = sides.targetOf(trade);
                for (; quote != END; quote = queuedQuotes.after(quote)) {
                    long time = quoteTimes[quote] * nanosPerUnit;
                    if (time > target
                            || (time == target && !sides.tiePrecedes(coming.batch(), order.sequence(), quote, trade))) {
                        break;
                    }
                    inForce.take(series, quote);
                }
                noteMatch(series, target, trade - from);
            }
            queuedQuotes.skipTo(series, quote);
        }
    }

    private void noteMatch(int series, long target, int index) {
        for (int group = 0; group < matches.length; group++) {
            boolean stale = sides.toleranceNanos >= 0 && sides.isTooFar(inForce.timeNanos(group, series), target);
            matches[group][index] = stale ? LastValues.NONE : inForce.indexOf(group, series);
        }
    }
}
