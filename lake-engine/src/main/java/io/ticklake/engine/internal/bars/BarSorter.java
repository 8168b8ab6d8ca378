package io.ticklake.engine.internal.bars;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.series.DenseIds;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.internal.batch.Batch;
import java.util.Arrays;

/**
 * Finds the replay order of closed bars. Each series' bars are in order of time already, so it sorts them by series and then,
 * stably, by their ends. Reusable; not thread-safe.
 */
final class BarSorter {
    private static final int MEMO_SLOTS = 2048;
    private static final int NO_ID = -1;

    private final Schema keySchema;
    private final boolean timed;
    private final Divisor steps;

    // The ends that were numbered last, and their numbers.
    private final long[] memoEnds = new long[MEMO_SLOTS];
    private final int[] memoIds = new int[MEMO_SLOTS];

    private int[] bySeries = {};
    private int[] endOfBar = {};
    private int[] order = {};

    BarSorter(MakeBars plan) {
        Schema all = plan.type().schema();
        int firstColumn = plan.type().series().size();
        this.keySchema = Schema.of(
                all.column(firstColumn + ClosedBars.END), all.column(0), all.column(firstColumn + ClosedBars.START));
        this.timed = plan.spec().measure().isTimed();
        this.steps = new Divisor(plan.newGrid().shortestBar());
    }

    /**
     * The bars' numbers in replay order; valid until the next call.
     *
     * @param seriesValues the columns of each series, by its id
     * @param seriesInOrder the ids of the series, in order of those columns
     */
    int[] sort(ClosedBars bars, Batch seriesValues, int[] seriesInOrder) {
        if (order.length < bars.size()) {
            bySeries = new int[bars.ends.length];
            endOfBar = new int[bars.ends.length];
            order = new int[bars.ends.length];
        }
        sortBySeries(bars, seriesInOrder);
        if (timed) {
            sortByFewEnds(bars);
        } else {
            sortByAnyEnds(bars, seriesValues);
        }
        return order;
    }

    /** A counting sort. */
    private void sortBySeries(ClosedBars bars, int[] seriesInOrder) {
        int[] seriesOfBar = bars.seriesOfBar;
        int[] places = new int[seriesInOrder.length];
        for (int bar = 0, count = bars.size(); bar < count; bar++) {
            places[seriesOfBar[bar]]++;
        }
        countsToPlaces(places, seriesInOrder);
        for (int bar = 0, count = bars.size(); bar < count; bar++) {
            bySeries[places[seriesOfBar[bar]]++] = bar;
        }
    }

    /** Bars of time share their ends, so this numbers the ends and counts. */
    private void sortByFewEnds(ClosedBars bars) {
        long[] ends = bars.ends;
        int count = bars.size();
        DenseIds ids = new DenseIds();
        Arrays.fill(memoIds, NO_ID);
        for (int bar = 0; bar < count; bar++) {
            // Ends lie a step apart, so by their step they seldom share a slot. A hash table's probes would be
            // mispredicted.
            int slot = (int) steps.quotientOf(ends[bar] & Divisor.MAX_DIVIDEND) & (MEMO_SLOTS - 1);
            if (memoIds[slot] == NO_ID || memoEnds[slot] != ends[bar]) {
                memoEnds[slot] = ends[bar];
                memoIds[slot] = ids.idOf(ends[bar]);
            }
            endOfBar[bar] = memoIds[slot];
        }
        int[] places = new int[ids.size()];
        for (int bar = 0; bar < count; bar++) {
            places[endOfBar[bar]]++;
        }
        countsToPlaces(places, ids.keys().sorted().mapToInt(ids::idOf).toArray());
        for (int i = 0; i < count; i++) {
            order[places[endOfBar[bySeries[i]]]++] = bySeries[i];
        }
    }

    /** Other bars end anywhere, and those of one end and symbol may differ in their start, so this sorts a copy of their keys. */
    private void sortByAnyEnds(ClosedBars bars, Batch seriesValues) {
        int count = bars.size();
        Batch keys = new Batch(keySchema);
        int[] series = new int[count];
        for (int i = 0; i < count; i++) {
            series[i] = bars.seriesOfBar[bySeries[i]];
            keys.longs(0).add(bars.ends[bySeries[i]]);
            keys.longs(2).add(bars.records[bySeries[i] * ClosedBars.RECORD_LONGS + ClosedBars.START]);
        }
        keys.vector(1).view(seriesValues.vector(0), series, 0, count);
        int[] ranked = new TickSorter(new RowOrder(keySchema, 0, RowOrder.NONE, 1, 2)).inReplayOrder(keys);
        for (int i = 0; i < count; i++) {
            order[i] = bySeries[ranked[i]];
        }
    }

    /** Replaces each id's count by the sum of those before it. */
    private static void countsToPlaces(int[] counts, int[] idsInOrder) {
        int before = 0;
        for (int id : idsInOrder) {
            before += counts[id];
            counts[id] = before - counts[id];
        }
    }
}
