package io.ticklake.engine.internal.asof;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.Builder;
import io.ticklake.engine.internal.plan.Demand;
import io.ticklake.engine.internal.plan.Order;
import io.ticklake.engine.internal.plan.Plan;
import io.ticklake.engine.internal.plan.Predicates;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.series.PresentSeries;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds each series' last row among those that match, without reading all history.
 *
 * <p>It goes back in rounds, each over twice as many files as the one before, and reads only the symbols that it still
 * lacks. If a filter lists the symbols, and they are the whole series, it stops when it has them all. Otherwise older files
 * give up the columns of the series, which are tiny, to show that they hold no others.
 */
final class BackwardSearch {
    /** A filter on more symbols would take more memory than it saves reading. */
    private static final int MAX_LISTED_SYMBOLS = 20_000;

    private final Builder builder;
    private final Plan plan;
    private final RowType type;
    private final Predicate early;

    BackwardSearch(Builder builder, Plan plan, Predicate early) {
        this.builder = builder.forLookups();
        this.plan = plan;
        this.type = plan.type();
        this.early = early;
    }

    /** Gives the values each series' last row, and the last value of each column that they fill. */
    void fill(LastValues values, SeriesLookup lookup) {
        for (int group = 0; group < values.groups(); group++) {
            Predicate rows = group == LastValues.LAST_ROW
                    ? early
                    : early.and(new Predicate.Leaf(values.columnOf(group), KeySet.FULL, false));
            int searched = group;
            search(rows, batch -> values.takeAll(batch, lookup, searched));
        }
    }

    /** Shows the consumer rows, each series' in order. The last that it sees of a series is that series' last. */
    private void search(Predicate rows, Consumer<Batch> consumer) {
        SeriesIds series = new SeriesIds(type);
        SeriesLookup lookup = new SeriesLookup(series);
        BitSet found = new BitSet();
        KeySet lacking = type.bounds().symbols();
        try (SeriesMemory memory = new SeriesMemory(builder.grant(), series, "Searching for the last rows")) {
            for (TimeRange round : rounds(rows)) {
                Predicate wanted = rows.and(round.asPredicate(type.timeColumn()))
                        .and(Predicates.among(type.symbolColumn(), lacking));
                KeySet symbols = found.isEmpty() ? lacking : symbolsWithNewSeries(wanted, series, found, memory);
                if (!symbols.equals(KeySet.EMPTY)) {
                    BitSet fresh = readNewSeries(
                            wanted.and(Predicates.among(type.symbolColumn(), symbols)),
                            lookup,
                            found,
                            memory,
                            consumer);
                    found.or(fresh);
                    if (series.isSymbolAlone() && found.cardinality() <= MAX_LISTED_SYMBOLS) {
                        lacking = lacking.intersect(series.symbolsOf(fresh).complement());
                    }
                }
                if (lacking.equals(KeySet.EMPTY)) {
                    return;
                }
            }
        }
    }

    /** Ranges of time that hold all the rows, from the latest back. */
    private List<TimeRange> rounds(Predicate rows) {
        if (!plan.seeks()) {
            return List.of(TimeRange.ALL);
        }
        long[] starts = TableScan.allIn(Reads.plan(builder, plan, rows))
                .flatMapToLong(scan -> scan.over(builder.filesFor(scan.files())).fileStarts())
                .sorted()
                .toArray();
        List<TimeRange> rounds = new ArrayList<>();
        long end = Long.MAX_VALUE;
        for (int left = starts.length, files = 1; left > 0 && end > Long.MIN_VALUE; left -= files, files *= 2) {
            long start = left <= files ? Long.MIN_VALUE : starts[left - files];
            if (start < end) {
                rounds.add(new TimeRange(start, end));
                end = start;
            }
        }
        return rounds;
    }

    private KeySet symbolsWithNewSeries(Predicate rows, SeriesIds series, BitSet found, SeriesMemory memory) {
        Plan seriesAlone = builder.planner()
                .push(plan, Demand.of(type.series(), Order.NONE).withRows(rows));
        BitSet present = PresentSeries.in(seriesAlone.open(builder), series, memory);
        present.andNot(found);
        return present.cardinality() <= MAX_LISTED_SYMBOLS ? series.symbolsOf(present) : KeySet.FULL;
    }

    /** Passes on the rows of series that no later round has found, and returns those series. */
    private BitSet readNewSeries(
            Predicate rows, SeriesLookup lookup, BitSet found, SeriesMemory memory, Consumer<Batch> consumer) {
        BitSet fresh = new BitSet();
        int[] kept = {};
        try (Feed feed = Reads.open(builder, plan, rows)) {
            for (Batch batch = feed.next(); batch != null; batch = feed.next()) {
                lookup.show(batch);
                memory.require(0, lookup.heldBytes());
                kept = kept.length < batch.size() ? new int[batch.size()] : kept;
                int count = 0;
                for (int row = 0; row < batch.size(); row++) {
                    if (!found.get(lookup.seriesOf(row))) {
                        fresh.set(lookup.seriesOf(row));
                        kept[count++] = row;
                    }
                }
                batch.retain(kept, count);
                consumer.accept(batch);
            }
        }
        return fresh;
    }
}
