package io.ticklake.market.internal.futures;

import io.ticklake.ColumnType;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Each series' holdings, in order of time. */
final class Schedule {
    /** A holding with its entries in the maps and arrays of a read, without its text. */
    private static final int HOLDING_BYTES = 400;

    private final Map<String, List<Holding>> bySeries = new TreeMap<>();
    private final boolean ofBars;
    private long heldBytes;

    private Schedule(boolean ofBars) {
        this.ofBars = ofBars;
    }

    /** Reads a feed of rolls in replay order, and closes it. */
    static Schedule read(Feed rolls, boolean ofBars, MemoryBudget.Reservation memory) {
        Schedule schedule = new Schedule(ofBars);
        Map<String, Instant> lastRolls = new HashMap<>();
        try (rolls) {
            for (Batch batch = rolls.next(); batch != null; batch = rolls.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    Object series = Values.get(batch.vector(rolls.order().symbol()), row);
                    Object contract = Values.get(batch.vector(Continuous.CONTRACT), row);
                    Instant time = Times.toInstant(
                            batch.longs(rolls.order().time()).values()[row],
                            rolls.order().timeType());
                    if (series == null || contract == null) {
                        throw new InvalidInputException("The roll " + (series == null ? "" : "of " + series + " ")
                                + "at " + time + " names no " + (series == null ? "series" : "contract"));
                    } else if (time.equals(lastRolls.put(series.toString(), time))) {
                        throw new InvalidInputException(series + " has two rolls at " + time + "; keep one of them");
                    }
                    schedule.add(series.toString(), time, contract.toString());
                }
                memory.require(schedule.heldBytes, "Keeping the rolls");
            }
        }
        return schedule;
    }

    List<Holding> of(String series) {
        return bySeries.getOrDefault(series, List.of());
    }

    /** Those whose rows may replay in a range, by series and time. */
    List<Holding> within(TimeRange range) {
        return bySeries.values().stream()
                .flatMap(List::stream)
                .filter(holding -> holding.overlaps(range))
                .toList();
    }

    private void add(String series, Instant roll, String contract) {
        List<Holding> holdings = bySeries.computeIfAbsent(series, first -> new ArrayList<>());
        // A bar that ends at the roll holds only ticks from before it.
        long start = Times.plusClamped(Times.toUnitsClamped(roll, ColumnType.TIMESTAMP_NS), ofBars ? 1 : 0);
        if (!holdings.isEmpty()) {
            Holding last = holdings.get(holdings.size() - 1);
            if (last.contract().equals(contract)) {
                return;
            }
            TimeRange ended = new TimeRange(last.times().start(), start);
            holdings.set(last.index(), new Holding(series, last.index(), last.contract(), last.roll(), ended));
        }
        holdings.add(new Holding(series, holdings.size(), contract, roll, new TimeRange(start, Long.MAX_VALUE)));
        heldBytes += HOLDING_BYTES + 2L * (series.length() + contract.length());
    }
}
