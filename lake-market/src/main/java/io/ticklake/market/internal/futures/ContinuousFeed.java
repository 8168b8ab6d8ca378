package io.ticklake.market.internal.futures;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.MappedFeed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.operator.Project;
import io.ticklake.engine.internal.operator.Where;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.market.internal.RenewedStep;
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
    private final MemoryBudget.Reservation scheduleMemory;

    /** The holdings that have neither given a row nor been checked, by series and time. */
    private final Map<String, Deque<Holding>> unseen = new TreeMap<>();

    private @Nullable Feed rows;

    ContinuousFeed(Continuous plan, Builder query) {
        this.plan = plan;
        this.whole = query.part("Following contracts");
        this.reading = whole.aside(whole.grant()).forLookups();
        this.scheduleMemory = whole.grant().reservation();
        this.lookups = new Lookups(plan.contracts(), reading.part("Looking up contracts"));
    }

    @Override
    public RowOrder order() {
        return plan.type().order();
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = whole.watermark().canRise() ? follow() : open();
        }
        Batch batch = rows.next();
        if (batch == null && !whole.watermark().canRise()) {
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
        Schedule schedule = Schedule.read(plan.rolls().open(whole), type.isBars(), scheduleMemory);
        List<Holding> holdings = schedule.within(plan.range());
        Predicate held = Predicate.join(
                false, holdings.stream().map(holding -> holding.rowsIn(type)).toList());
        if (type.timeColumn().nullable()) {
            // A row without a time stays, to be refused by its scan.
            held = Predicate.join(false, List.of(held, new Predicate.Leaf(type.timeColumn(), KeySet.EMPTY, true)));
        }
        List<String> columns = type.schema().names();
        Plan narrowed = reading.planner()
                .push(plan.input(), Demand.of(columns, plan.order()).withRows(held));
        return new MappedFeed(Project.of(narrowed, columns).open(reading), order(), stepFor(schedule));
    }

    /** Later rolls may name any contract, so a live cursor reads them all. */
    private Feed follow() {
        Feed contracts = plan.input().open(whole);
        RenewedStep step =
                new RenewedStep(plan.rolls(), whole, "Keeping the rolls", unused -> stepFor(scheduleSoFar()));
        return new MappedFeed(contracts, order(), step);
    }

    /** A roll after the watermark may yet change, as one by volume does while its session lasts. */
    private Schedule scheduleSoFar() {
        TimeRange soFar = new TimeRange(Long.MIN_VALUE, whole.watermark().nanos());
        Plan rolls =
                Where.of(plan.rolls(), soFar.asPredicate(plan.rolls().type().timeColumn()));
        return Schedule.read(rolls.open(reading), plan.input().type().isBars(), scheduleMemory);
    }

    private SeriesRows stepFor(Schedule schedule) {
        List<Holding> holdings = schedule.within(plan.range());
        unseen.clear();
        holdings.forEach(holding -> unseen.computeIfAbsent(holding.series(), first -> new ArrayDeque<>())
                .add(holding));
        Stitcher stitcher = new Stitcher(plan.stitching(), schedule, lookups);
        return new SeriesRows(plan, holdings, whole.grant(), holding -> {
            noteRowOf(holding);
            return stitcher.adjustmentOf(holding);
        });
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
