package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Books of seeded random feeds equal a naive one, from any starting time. {@code -Dticklake.seeds=N} tries more. */
class RandomFeedsTest {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("ticklake.seeds", 25));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void topLevels(int seed) {
        Random random = new Random(seed * 7919L);
        RandomFeed feed = new RandomFeed(random, 600);
        int depth = 1 + random.nextInt(4);
        Duration every = random.nextBoolean() ? null : Duration.ofMinutes(1 + random.nextInt(200));
        List<List<Object>> expected = feed.expectedTop(depth, every);
        try (Lake lake = open(random)) {
            Scan events = feed.write(lake).scan();
            assertThat(Rows.of(top(events, depth, every))).isNotEmpty().isEqualTo(expected);
            for (int trial = 0; trial < 4; trial++) {
                Instant start = feed.anyTime();
                Instant end = start.plus(Duration.ofHours(random.nextInt(40)));
                TickSource part = random.nextBoolean()
                        ? top(events.between(start, end), depth, every)
                        : top(events, depth, every).between(start, end);
                assertThat(Rows.of(part))
                        .as("from %s to %s", start, end)
                        .isEqualTo(expected.stream()
                                .filter(row -> !timeOf(row).isBefore(start)
                                        && timeOf(row).isBefore(end))
                                .toList());
            }

            Instant time = feed.anyTime();
            Map<Object, List<Object>> last = new HashMap<>();
            expected.stream()
                    .filter(row -> !timeOf(row).isAfter(time) && !row.get(1).equals("S0"))
                    .forEach(row -> last.put(row.subList(1, feed.byVenue ? 3 : 2), row));
            assertThat(Rows.of(top(events, depth, every).where("symbol <> 'S0'").lastBefore(time, AsOf.inclusive())))
                    .containsExactlyInAnyOrderElementsOf(last.values());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void liveBooks(int seed) {
        Random random = new Random(seed * 104_729L);
        RandomFeed feed = new RandomFeed(random, seed % 5 == 0 ? 3000 : 500);
        Instant start = seed % 3 == 0 ? RandomFeed.START : feed.anyTime();
        Map<String, NaiveBook> naive = new HashMap<>();
        Map<String, Long> expectedUnknown = new TreeMap<>();
        Map<String, Long> reported = new TreeMap<>();
        Map<String, Ticket> tickets = new HashMap<>();
        try (Lake lake = open(random);
                BookCursor cursor = Books.of(feed.write(lake).scan().from(start).select("id"))
                        .onUnknownOrders(reported::putAll)
                        .replay()) {
            BookCursor.LongField id = cursor.longField("id");
            for (Event event : feed.events) {
                NaiveBook expected = naive.computeIfAbsent(event.series(), series -> feed.newBook());
                long unknownBefore = expected.unknown;
                expected.apply(event);
                if (event.time().isBefore(start)) {
                    continue;
                } else if (expected.unknown > unknownBefore) {
                    expectedUnknown.merge(feed.byVenue ? event.series() : event.symbol(), 1L, Long::sum);
                }
                assertThat(cursor.next()).isTrue();
                assertThat(List.of(cursor.symbol(), id.get())).isEqualTo(List.of(event.symbol(), event.id()));
                assertSameOrder(cursor.book(), expected, event.id());
                // Listing a queue packs it, so most events must go without.
                if (random.nextInt(40) == 0) {
                    assertSameSide(cursor.book().bids(), expected, true);
                    assertSameSide(cursor.book().asks(), expected, false);
                    tickets.put(event.series(), new Ticket(cursor.book().ticket(), List.copyOf(expected.resting)));
                }
                if (feed.ofOrders && tickets.containsKey(event.series())) {
                    tickets.get(event.series()).assertSameSizeAhead(cursor.book(), expected, event);
                }
            }
            assertThat(cursor.next()).isFalse();
        }
        assertThat(reported).isEqualTo(expectedUnknown);
    }

    private record Ticket(long number, List<NaiveBook.Resting> restingThen) {
        void assertSameSizeAhead(OrderBook book, NaiveBook expected, Event event) {
            List<NaiveBook.Resting> ahead = new ArrayList<>(expected.queue(event.bid(), event.cents()));
            ahead.removeIf(order -> order.id == null || !restingThen.contains(order));
            assertThat((event.bid() ? book.bids() : book.asks()).sizeAhead(event.cents() / 100.0, number))
                    .isEqualTo(NaiveBook.sizeOf(ahead));
        }
    }

    private static void assertSameOrder(OrderBook book, NaiveBook expected, long id) {
        assertThat(book.isValid()).isEqualTo(expected.valid);
        assertThat(book.hasOrder(id)).isEqualTo(expected.order(id).isPresent());
        expected.order(id).ifPresent(order -> {
            List<NaiveBook.Resting> queue = ordersOf(expected.queue(order.bid, order.cents));
            assertThat(book.ordersAhead(id)).isEqualTo(queue.indexOf(order));
            assertThat(book.sizeAhead(id)).isEqualTo(NaiveBook.sizeOf(queue.subList(0, queue.indexOf(order))));
        });
    }

    private static void assertSameSide(BookSide side, NaiveBook expected, boolean bid) {
        List<Long> prices = expected.prices(bid);
        assertThat(side.levels()).isEqualTo(prices.size());
        assertThat(side.price(prices.size())).isNaN();
        assertThat(side.levelOf(0.005)).isEqualTo(-1);
        for (int level = 0; level < prices.size(); level++) {
            List<NaiveBook.Resting> queue = expected.queue(bid, prices.get(level));
            List<NaiveBook.Resting> orders = ordersOf(queue);
            assertThat(side.levelOf(prices.get(level) / 100.0)).isEqualTo(level);
            assertThat(side.size(level)).isEqualTo(NaiveBook.sizeOf(queue));
            assertThat(side.orders(level)).isEqualTo(orders.size());
            for (int place = 0; place < orders.size(); place++) {
                assertThat(side.orderId(level, place)).isEqualTo(orders.get(place).id);
                assertThat(side.orderSize(level, place)).isEqualTo(orders.get(place).size);
            }
        }
    }

    private static List<NaiveBook.Resting> ordersOf(List<NaiveBook.Resting> queue) {
        return queue.stream().filter(each -> each.id != null).toList();
    }

    private static TickSource top(TickSource events, int depth, Duration every) {
        Books books = Books.of(events).onUnknownOrders(counts -> {});
        return every == null ? books.top(depth) : books.top(depth, every);
    }

    private static Lake open(Random random) {
        return TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1 + random.nextInt(3)));
    }

    private static Instant timeOf(List<Object> row) {
        return (Instant) row.get(0);
    }
}
