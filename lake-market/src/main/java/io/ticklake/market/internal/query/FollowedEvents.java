package io.ticklake.market.internal.query;

import io.ticklake.Follow;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.follow.Follower;
import io.ticklake.engine.internal.follow.FollowingCursor;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.replay.ReplayCursor;
import io.ticklake.market.LiveBookCursor;
import io.ticklake.market.OrderBook;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Follows an {@link EventCursor}, which so also applies the events that a resumed cursor passes over. */
public final class FollowedEvents extends FollowingCursor implements LiveBookCursor {
    private final EventCursor events;

    private FollowedEvents(Follower follower, EventCursor events) {
        super(follower, events);
        this.events = events;
    }

    /** As {@link EventCursor#open}. */
    public static FollowedEvents open(
            PlannedSource shown,
            EventSource events,
            List<TickSource> others,
            Consumer<Map<String, Long>> unknownOrders,
            Follow options) {
        EventTap tap = new EventTap(events);
        List<PlannedSource> sources = EventCursor.sourcesOf(shown, events, tap, others).stream()
                .map(PlannedSource::of)
                .toList();
        Follower follower = new Follower(sources, false, options);
        return new FollowedEvents(
                follower, new EventCursor(tap, new ReplayCursor(follower.open()), unknownOrders, /* endless= */ true));
    }

    @Override
    public OrderBook book() {
        return events.book();
    }
}
