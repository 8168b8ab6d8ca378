package io.ticklake.market.internal.futures;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.ScanStatistics;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the rolls at its first batch, and then only the contracts and times that they name. */
final class ContinuousFeed implements Feed {
    private final Continuous plan;
    private final Builder whole;
    private final Builder reading;
    private final Lookups lookups;

    /** The holdings that have neither given a row nor been checked, by series and time. */
    private final Map<String, Deque<Holding>> unseen = new TreeMap<>();

    private @Nullable Feed rows;

    ContinuousFeed(Continuous plan, Builder query) {
        this.plan = plan;
        this.whole = query.part("Following contracts");
        // Statistics of their own, since a contract without rows in some range is not missing from the query.
        this.reading = new Builder(query.resources(), query.planner(), whole.grant(), new ScanStatistics());
        this.lookups = new Lookups(plan.contracts(), reading.part("Looking up contracts"));
    }

    @Override
    public RowOrder order() {
        return plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = open();
        }
        Batch batch = rows.next();
        if (batch == null) {
            unseen.values().forEach(holdings -> checkBefore(Integer.MAX_VALUE, holdings));
        }
        return batch;
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
        whole.grant().close();
    }

    private Feed open() {
        RowType type = plan.input().type();
        Schedule schedule = Schedule.read(
                plan.rolls().open(whole), type.isBars(), whole.grant().reservation());
        List<Holding> holdings = schedule.within(plan.range());
        holdings.forEach(holding -> unseen.computeIfAbsent(holding.series(), first -> new ArrayDeque<>())
                .add(holding));
        Stitcher stitcher = new Stitcher(plan.stitching(), schedule, lookups);
        SeriesRows step = new SeriesRows(plan, holdings, whole.grant(), holding -> {
            noteRowOf(holding);
            return stitcher.adjustmentOf(holding);
        });
        Predicate held = Predicate.join(
                false, holdings.stream().map(holding -> holding.rowsIn(type)).toList());
        if (type.timeColumn().nullable()) {
            // A row without a time stays, to be refused by its scan.
            held = Predicate.join(false, List.of(held, new Predicate.Leaf(type.timeColumn(), KeySet.EMPTY, true)));
        }
        List<String> columns = type.schema().names();
        Plan narrowed = reading.planner()
                .push(plan.input(), Demand.of(columns, plan.order()).withRows(held));
        return new MappedFeed(Project.of(narrowed, columns).open(reading), order(), step);
    }

    /** The holdings that the read has passed without a row may name a misspelt contract. */
    private void noteRowOf(Holding holding) {
        Deque<Holding> holdings = requireNonNull(unseen.get(holding.series()));
        holdings.remove(holding);
        checkBefore(holding.index(), holdings);
    }

    private void checkBefore(int index, Deque<Holding> holdings) {
        while (!holdings.isEmpty() && holdings.getFirst().index() < index) {
            lookups.requireKnown(holdings.removeFirst(), plan.range());
        }
    }
}
