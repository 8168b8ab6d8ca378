package io.ticklake.market.internal.query;

import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.market.BookCursor;
import io.ticklake.market.OrderBook;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An ordinary replay, which applies each tick of its first source to a book before it shows it. */
public final class EventCursor implements BookCursor {
    private static final int NO_EVENT = -1;

    private final EventTap tap;
    private final TickCursor ticks;
    private final Consumer<Map<String, Long>> unknownOrders;
    private final boolean endless;
    private int series = NO_EVENT;
    private boolean reported;

    /** Takes over a replay of the tap's sources. One that is {@code endless} goes on after it has returned false. */
    EventCursor(EventTap tap, TickCursor ticks, Consumer<Map<String, Long>> unknownOrders, boolean endless) {
        this.tap = tap;
        this.ticks = ticks;
        this.unknownOrders = unknownOrders;
        this.endless = endless;
    }

    /** The cursor's fields are the columns that {@code shown} has selected. */
    public static EventCursor open(
            PlannedSource shown,
            EventSource events,
            List<TickSource> others,
            Consumer<Map<String, Long>> unknownOrders) {
        EventTap tap = new EventTap(events);
        return new EventCursor(
                tap, Replay.of(sourcesOf(shown, events, tap, others)).open(), unknownOrders, /* endless= */ false);
    }

    /** The events, which pass through the tap, and then the other sources. */
    static List<TickSource> sourcesOf(PlannedSource shown, EventSource events, EventTap tap, List<TickSource> others) {
        TickSource first =
                shown.then(LiveBooks.of(events, tap)).select(shown.schema().names());
        return Stream.concat(Stream.of(first), others.stream()).toList();
    }

    @Override
    public boolean next() {
        series = NO_EVENT;
        if (!ticks.next()) {
            if (!endless) {
                reportOnce();
            }
            return false;
        }
        tap.passTime(ticks.timeNanos());
        if (ticks.source() == 0) {
            applyEvent();
        }
        return true;
    }

    @Override
    public OrderBook book() {
        if (series == NO_EVENT) {
            throw new IllegalStateException("Only an event, from source 0, has a book; keep that to look at it later");
        }
        return tap.keeper().bookOf(series).book;
    }

    @Override
    public int source() {
        return ticks.source();
    }

    @Override
    public long timeNanos() {
        return ticks.timeNanos();
    }

    @Override
    public int symbolId() {
        return ticks.symbolId();
    }

    @Override
    public String symbol(int symbolId) {
        return ticks.symbol(symbolId);
    }

    @Override
    public String symbol() {
        return ticks.symbol();
    }

    @Override
    public int symbolCount() {
        return ticks.symbolCount();
    }

    @Override
    public DoubleField doubleField(String column) {
        return ticks.doubleField(column);
    }

    @Override
    public LongField longField(String column) {
        return ticks.longField(column);
    }

    @Override
    public StringField stringField(String column) {
        return ticks.stringField(column);
    }

    @Override
    public ObjectField objectField(String column) {
        return ticks.objectField(column);
    }

    @Override
    public void close() {
        series = NO_EVENT;
        ticks.close();
        if (endless) {
            reportOnce();
        }
    }

    private void applyEvent() {
        try {
            series = tap.applyNext();
        } catch (RuntimeException | Error e) {
            // No caller may carry on with a book that lacks an event.
            close();
            throw e;
        }
    }

    private void reportOnce() {
        if (!reported) {
            reported = true;
            tap.keeper().reportUnknownOrders(unknownOrders);
        }
    }
}
