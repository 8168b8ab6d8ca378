package io.ticklake.bench.speed;

import static java.util.Objects.requireNonNull;

import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.bench.Counters;
import io.ticklake.bench.Dataset;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Suite;
import io.ticklake.market.BookCursor;
import io.ticklake.market.Books;
import io.ticklake.market.OrderBook;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Books from the {@code orders} workload, reading the best bid and ask after every event. Both ways must give the same sum. */
@State(Scope.Benchmark)
public class BookSuite extends Suite {
    private static final int FEW_EVENTS = 50_000;

    /** Who keeps the books. */
    public enum Way {
        TICKLAKE,
        /** A {@link PlainBook} for each symbol, fed by a cursor over the same table. */
        PLAIN_MAPS
    }

    @Param
    public Way way = Way.TICKLAKE;

    /** 0 for the whole workload; otherwise it has only a few events. */
    @Param("0")
    public int sessions;

    private @Nullable Dataset data;

    @Setup
    public void openAndCheck() throws SQLException {
        data = Dataset.orders(sessions == 0 ? 0 : FEW_EVENTS);
        Counters.set("ticks", (double) data.scan().count());
        if (checksResults() && way == Way.TICKLAKE) {
            Drain.requireSame(way, withOurBooks(data.scan()), withPlainMaps(data.scan()));
        }
    }

    @Benchmark
    public long time() {
        Scan events = requireNonNull(data).scan();
        return way == Way.TICKLAKE ? withOurBooks(events) : withPlainMaps(events);
    }

    @TearDown
    public void close() throws SQLException {
        requireNonNull(data).close();
    }

    private static long withOurBooks(Scan table) {
        long sum = 0;
        try (BookCursor events = Books.of(table.select("ts")).replay()) {
            while (events.next()) {
                OrderBook book = events.book();
                sum += bitsOf(book.bids().price(0), book.asks().price(0));
            }
        }
        return sum;
    }

    private static long withPlainMaps(Scan table) {
        long sum = 0;
        List<PlainBook> books = new ArrayList<>();
        try (TickCursor events =
                table.select("action", "side", "price", "size", "order_id").replay()) {
            TickCursor.StringField action = events.stringField("action");
            TickCursor.StringField side = events.stringField("side");
            TickCursor.DoubleField price = events.doubleField("price");
            TickCursor.LongField size = events.longField("size");
            TickCursor.LongField id = events.longField("order_id");
            while (events.next()) {
                if (events.symbolId() == books.size()) {
                    books.add(new PlainBook());
                }
                PlainBook book = books.get(events.symbolId());
                book.apply(
                        requireNonNull(action.get()).charAt(0),
                        id.get(),
                        "B".equals(side.get()),
                        price.get(),
                        size.get());
                sum += bitsOf(book.bestBid(), book.bestAsk());
            }
        }
        return sum;
    }

    private static long bitsOf(double bid, double ask) {
        return 31 * Double.doubleToRawLongBits(bid) + Double.doubleToRawLongBits(ask);
    }
}
