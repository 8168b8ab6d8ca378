package io.ticklake.market;

import io.ticklake.BookEvents;
import io.ticklake.Follow;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.error.InvalidInputException;
import io.ticklake.market.internal.query.EventCursor;
import io.ticklake.market.internal.query.EventSource;
import io.ticklake.market.internal.query.FollowedEvents;
import io.ticklake.market.internal.query.TopLevels;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Order books, rebuilt for each series from its orders or its level sizes. An immutable value.
 *
 * <pre>{@code
 * TickSource fiveLevels = Books.of(lake.table("orders").scan().from(noon)).top(5);
 * }</pre>
 *
 * <p>A range of time, whether on the events or on the result, chooses which states are shown. Each book is still rebuilt from
 * its last clear or snapshot, so the result equals that part of a read from the beginning.
 */
public final class Books {
    private static final Logger LOG = LoggerFactory.getLogger(Books.class);

    private final PlannedSource source;
    private final EventSource events;
    private final Consumer<Map<String, Long>> unknownOrders;

    private Books(PlannedSource source, EventSource events, Consumer<Map<String, Long>> unknownOrders) {
        this.source = source;
        this.events = events;
        this.unknownOrders = unknownOrders;
    }

    /**
     * The books of events whose table {@link TableSpec#bookEvents says what they mean}, as a vendor's preset makes it do.
     *
     * @throws InvalidInputException if it does not
     */
    public static Books of(TickSource events) {
        BookEvents recorded = eventsOf(events);
        if (recorded == null) {
            throw new InvalidInputException(
                    "These rows are not known to be the events of an order book. Import them with their"
                            + " vendor's preset, or say what they mean with Books.of(source, BookEvents) or --book ROLE=EXPR");
        }
        return of(events, recorded);
    }

    /**
     * The books of events that mean this. Roles that it lacks are not taken from the table: start from {@link #eventsOf} for that.
     *
     * @throws InvalidInputException if a role is missing, or its expression does not fit the columns
     */
    public static Books of(TickSource events, BookEvents meaning) {
        PlannedSource source = PlannedSource.of(events);
        return new Books(
                source,
                EventSource.of(source.input(meaning.columns()), meaning),
                counts -> LOG.warn("Events named orders that were not in their book, by series: {}", counts));
    }

    /** What a source's table says of its rows as a book's events, or null if it says nothing. */
    public static @Nullable BookEvents eventsOf(TickSource source) {
        return PlannedSource.of(source).type().meanings().book();
    }

    /**
     * Tells a listener, in place of the log, how many events of each series named an order that was not in the book. It is
     * called when a read of the events reaches its end or a live cursor is closed, and only if there were some.
     */
    public Books onUnknownOrders(Consumer<Map<String, Long>> listener) {
        return new Books(source, events, listener);
    }

    /**
     * A row for each series and instant at which the best levels changed or the book began anew, after all of that instant's
     * events. The columns are {@code ts}, {@code symbol}, any others of the series, {@code valid}, and for each level from 1 on
     * {@code bid_price_1}, {@code bid_size_1}, {@code bid_orders_1} and the same for the ask. An empty level is null.
     *
     * @throws InvalidInputException unless the depth is 1 to 1,000
     */
    public TickSource top(int depth) {
        return source.then(TopLevels.of(events, depth, null, unknownOrders));
    }

    /**
     * As {@link #top(int)}, but looking at the books only at each multiple of an interval since 1970, after that instant's
     * events. A series has no row where its levels are as they were at the sample before.
     *
     * @throws InvalidInputException unless the interval is a positive number of the events' units of time
     */
    public TickSource top(int depth, Duration every) {
        return source.then(TopLevels.of(events, depth, every, unknownOrders));
    }

    /**
     * Replays the events with their books, merged with any other sources, which count from 1. The caller closes the cursor.
     *
     * @throws InvalidInputException if the events' filter on time is not one range, or if a source uses later data
     */
    public BookCursor replay(TickSource... others) {
        return EventCursor.open(source, events, List.of(others), unknownOrders);
    }

    /**
     * As {@link #replay}, and goes on as the tables grow, as {@link io.ticklake.engine.Replay#follow(Follow)} does.
     *
     * @throws InvalidInputException also if a source cannot be followed, or the position is of other sources
     */
    public LiveBookCursor follow(Follow options, TickSource... others) {
        return FollowedEvents.open(source, events, List.of(others), unknownOrders, options);
    }
}
