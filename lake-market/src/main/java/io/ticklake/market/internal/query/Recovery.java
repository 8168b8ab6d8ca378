package io.ticklake.market.internal.query;

import io.ticklake.Column;
import io.ticklake.engine.internal.asof.LastRows;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives books the state that they had when a read starts. It does so as each series first appears, so that those which never do
 * cost nothing: it searches backwards for the series' last clear or snapshot, and applies the events from there on.
 *
 * <p>The books of a daily feed change at the end of their session even without an event. So all are rebuilt at once, from its start.
 */
final class Recovery implements AutoCloseable {
    private final EventSource source;
    private final BookKeeper keeper;
    private final Builder reading;
    private final Column time;
    private final EventBatch earlier;

    /** The first stored time of the read. */
    private final long start;

    /** Whether a series' book needs its events of a stored time. */
    private interface Needed {
        boolean test(int series, long time);
    }

    /** The read's events are those of the range. If that has no start, there is nothing to recover. */
    Recovery(EventSource source, TimeRange range, BookKeeper keeper, Builder query) {
        this.source = source;
        this.keeper = keeper;
        this.time = source.type().timeColumn();
        this.start = range.startIn(time.type());
        this.earlier = new EventBatch(source, keeper.series);
        this.reading = query.aside(query.grant().part("Rebuilding books")).forLookups();
        if (!range.hasStart()) {
            close();
        }
    }

    /** Call it before the first batch. */
    void prepare() {
        if (start != Long.MIN_VALUE && source.columns().daily()) {
            replay(untilStart(source.startOfSession(start - 1, 0)), (id, at) -> true);
            IntStream.range(0, keeper.series.size()).filter(keeper::hasBook).forEach(this::finish);
            close();
        }
    }

    /** Call it with each batch of the read, before any of its events is applied. */
    void prepareFor(EventBatch events) {
        if (start == Long.MIN_VALUE
                || source.columns().daily()
                || Arrays.stream(events.series().seriesOfEntry()).allMatch(keeper::hasBook)) {
            return;
        }
        BitSet lacking = new BitSet();
        for (int row = 0; row < events.size(); row++) {
            int id = events.series().seriesOf(row);
            if (!keeper.hasBook(id)) {
                keeper.bookOf(id);
                lacking.set(id, !events.kind(row).resets());
            }
        }
        if (!lacking.isEmpty()) {
            recover(lacking);
        }
    }

    @Override
    public void close() {
        reading.grant().close();
    }

    /** Series are read together if their resets are about equally old, so none is read for more than twice as long as it needs. */
    private void recover(BitSet lacking) {
        long[] resets = lastResets(lacking);
        Map<Integer, BitSet> byAge = new TreeMap<>();
        lacking.stream()
                .forEach(id -> byAge.computeIfAbsent(
                                resets[id] == Long.MIN_VALUE ? -1 : Long.numberOfLeadingZeros(start - resets[id]),
                                age -> new BitSet())
                        .set(id));
        for (BitSet group : byAge.values()) {
            long from = group.stream().mapToLong(id -> resets[id]).min().orElseThrow();
            replay(untilStart(from).and(ofSymbols(group)), (id, at) -> group.get(id) && at >= resets[id]);
        }
        lacking.stream().forEach(this::finish);
    }

    /** What happened before the read is not reported. */
    private void finish(int id) {
        keeper.bookOf(id).wasReset = false;
        keeper.bookOf(id).book.forgetUnknownOrders();
    }

    /** By series: the stored time from which its events make up its book. */
    private long[] lastResets(BitSet lacking) {
        long[] resets = new long[keeper.series.size()];
        Arrays.fill(resets, Long.MIN_VALUE);
        Column kind = source.type().schema().column(source.columns().kind());
        KeySet resetting = Predicates.setOf(
                Stream.of(EventKind.values()).filter(EventKind::resets).map(each -> Key.of(each.code())));
        Plan last = new LastRows(
                Where.of(source.history(), Predicates.among(kind, resetting).and(ofSymbols(lacking))),
                untilStart(Long.MIN_VALUE),
                false);
        SeriesLookup lookup = new SeriesLookup(keeper.series);
        try (Feed rows = open(last, Demand.of(source.type().series(), Order.BY_SYMBOL))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                lookup.show(batch);
                for (int row = 0; row < batch.size(); row++) {
                    if (lacking.get(lookup.seriesOf(row))) {
                        resets[lookup.seriesOf(row)] = Values.stored(batch.vector(time.name()), row);
                    }
                }
            }
        }
        return resets;
    }

    private void replay(Predicate events, Needed needed) {
        try (Feed rows = open(Where.of(source.history(), events), source.demand(Order.BY_SYMBOL))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                earlier.show(batch);
                for (int row = 0; row < batch.size(); row++) {
                    if (needed.test(earlier.series().seriesOf(row), earlier.time(row))) {
                        keeper.apply(earlier, row);
                    }
                }
            }
        }
    }

    private Feed open(Plan plan, Demand demand) {
        return reading.planner().push(plan, demand).open(reading);
    }

    private Predicate untilStart(long from) {
        return new TimeRange(TimeRange.nanosOf(from, time.type()), TimeRange.nanosOf(start, time.type()))
                .asPredicate(time);
    }

    private Predicate ofSymbols(BitSet series) {
        return Predicates.among(source.type().symbolColumn(), keeper.series.symbolsOf(series));
    }
}
