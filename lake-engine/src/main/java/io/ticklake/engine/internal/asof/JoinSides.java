package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.util.List;

/** What both directions of a join work with: the trades at hand, the ids of the series, and the rule as numbers. Not thread-safe. */
final class JoinSides {
    final AsOfJoin plan;
    final BatchCursor trades;
    final SeriesIds series;
    final SeriesLookup tradeSeries;
    final SeriesMemory memory;

    /** The index in the quotes' batches of each column that is copied. */
    final List<Integer> copied;

    /** As an unsigned number, so that -1 is no limit. */
    final long toleranceNanos;

    private final long offsetNanos;
    private final boolean sequenced;

    /** Whether a quote that ties with its trade counts as before it. */
    private final boolean tiesPrecede;

    /** Takes over the trades. */
    JoinSides(Feed trades, AsOfJoin plan, Builder query) {
        AsOfRule rule = plan.rule();
        this.plan = plan;
        this.trades = new BatchCursor(trades, query.watermark());
        this.series =
                new SeriesIds(plan.trades().type(), plan.keysIn(plan.trades().type()));
        this.tradeSeries = new SeriesLookup(series);
        this.memory = new SeriesMemory(query.grant(), series, "An as-of join");
        this.copied = plan.copied().stream()
                .map(plan.quotes().type().schema()::indexOf)
                .toList();
        this.toleranceNanos = rule.tolerance() == null ? -1 : rule.tolerance().toNanos();
        this.offsetNanos = rule.offset().toNanos();
        this.sequenced = rule.sequenced();
        this.tiesPrecede = rule.strict() == rule.forward();
    }

    SeriesLookup newQuoteLookup() {
        return new SeriesLookup(series, plan.keysIn(plan.quotes().type()));
    }

    /** The time at which a trade's quote is looked up. */
    long targetOf(int trade) {
        return offsetNanos == 0 ? trades.timeNanos(trade) : Times.plusClamped(trades.timeNanos(trade), offsetNanos);
    }

    /** The end of the trades from {@code first} on, and before {@code to}, whose targets are no later than a time. */
    int endOfTargetsUpTo(long time, int first, int to) {
        int end = first + 1;
        while (end < to && targetOf(end) <= time) {
            end++;
        }
        return end;
    }

    /** Whether a quote of exactly a trade's target time comes before that trade. */
    boolean tiePrecedes(Batch quotes, int sequenceColumn, int quote, int trade) {
        int order = sequenced
                ? Long.compare(Values.stored(quotes.vector(sequenceColumn), quote), trades.sequence(trade))
                : 0;
        return order < 0 || (order == 0 && tiesPrecede);
    }

    boolean isTooFar(long earlier, long later) {
        return Long.compareUnsigned(later - earlier, toleranceNanos) > 0;
    }
}
