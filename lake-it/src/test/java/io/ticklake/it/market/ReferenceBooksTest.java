package io.ticklake.it.market;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Mapping;
import io.ticklake.it.ReferenceData;
import io.ticklake.it.Rows;
import io.ticklake.market.BookCursor;
import io.ticklake.market.BookSide;
import io.ticklake.market.Books;
import io.ticklake.market.OrderBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Books of real feeds, imported by their presets, equal the vendors' own books or a naive one. */
class ReferenceBooksTest {
    private static final int DEPTH = 10;

    private Lake lake;

    private record Order(boolean bid, double price, double size) {}

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    /** The vendor has a row for each event that reaches the top ten levels. A trade, its fill and their cancel are one row. */
    @Test
    void databentosTenLevels() throws IOException {
        List<String[]> vendor = cells(ReferenceData.folder("books").resolve("databento_ARL_20250717.mbp-10.csv"));
        Scan orders = load("databento", ReferenceData.folder("vendor").resolve("databento_ARL_20250717.mbo.csv"));
        int matched = 0;
        try (BookCursor events = Books.of(orders).replay()) {
            TickCursor.StringField action = events.stringField("action");
            TickCursor.LongField sequence = events.longField("sequence");
            TickCursor.LongField id = events.longField("order_id");
            while (events.next() && matched < vendor.size()) {
                String[] row = vendor.get(matched);
                boolean fills = row[6].equals("T") && !row[7].equals("N");
                if (sequence.get() == Long.parseLong(row[13])
                        && action.get().equals(fills ? "C" : row[6])
                        && (row[6].equals("T") || id.get() == Long.parseLong(row[75]))) {
                    assertThat(levels(events.book()))
                            .as("row %s", row[0])
                            .isEqualTo(Stream.of(row)
                                    .skip(14)
                                    .limit(6 * DEPTH)
                                    .map(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                                    .toList());
                    matched++;
                }
            }
        }
        assertThat(matched).isEqualTo(3928);
    }

    @Test
    void binancesOwnBestPrices() throws IOException {
        Path books = ReferenceData.folder("books");
        List<String[]> vendor = cells(books.resolve("binance_tops_BTCUSDT.csv"));
        TickSource top = Books.of(load("tardis", books.resolve("binance_incremental_book_L2_BTCUSDT.csv.gz")))
                .top(1)
                .select("ts", "valid", "bid_price_1", "bid_size_1", "ask_price_1", "ask_size_1");
        TreeMap<Instant, List<Object>> ours = new TreeMap<>();
        Rows.scanned(top).forEach(row -> ours.put((Instant) row.get(0), row.subList(1, 6)));

        assertThat(vendor).hasSize(629).allSatisfy(row -> {
            List<Object> expected = new ArrayList<>(List.of(true));
            Stream.of(row).skip(2).map(Double::valueOf).forEach(expected::add);
            Instant received = Instant.EPOCH.plus(Long.parseLong(row[1]), ChronoUnit.MICROS);
            assertThat(ours.floorEntry(received).getValue()).isEqualTo(expected);
        });
    }

    @Test
    void theOrdersOfTheEsFutureEqualANaiveBookFromAnyTime() {
        Path cme = ReferenceData.folder("dbn").resolve("cme");
        Importer.into(lake, "es")
                .load(
                        cme.resolve("esh4-glbx-mdp3-20231224.mbo.dbn.zst").toString(),
                        cme.resolve("esh4-glbx-mdp3-20231225.mbo.dbn.zst").toString());
        Scan orders = lake.table("es").scan();
        Map<Long, Order> naive = new LinkedHashMap<>();
        long count = 0;
        try (BookCursor events = Books.of(orders).replay()) {
            TickCursor.StringField action = events.stringField("action");
            TickCursor.StringField side = events.stringField("side");
            TickCursor.DoubleField price = events.doubleField("price");
            TickCursor.DoubleField size = events.doubleField("size");
            TickCursor.LongField id = events.longField("order_id");
            TickCursor.LongField flags = events.longField("flags");
            long snapshotTime = 0;
            while (events.next()) {
                // Each file opens with a run of orders that have the flag of a snapshot.
                if ((flags.get() & 32) != 0 && events.timeNanos() != snapshotTime) {
                    snapshotTime = events.timeNanos();
                    naive.clear();
                }
                assertThat(events.book().isValid()).isTrue();
                apply(naive, action.get(), id.get(), new Order(side.get().equals("B"), price.get(), size.get()));
                if (++count % 101 == 0) {
                    assertThat(levels(events.book())).as("event %d", count).isEqualTo(levels(naive));
                    assertThat(queue(events.book().bids()))
                            .isEqualTo(queue(naive, events.book().bids().price(0)));
                }
            }
            assertThat(count).isEqualTo(8725 + 68_792);
        }

        List<List<Object>> all = Rows.scanned(Books.of(orders).top(3));
        for (int first : List.of(5, all.size() / 2, all.size() - 1)) {
            Instant start = Instant.EPOCH.plusNanos((Long) all.get(first).get(0));
            assertThat(Rows.scanned(Books.of(orders.from(start)).top(3))).isEqualTo(all.subList(first, all.size()));
        }
    }

    private static void apply(Map<Long, Order> book, String action, long id, Order order) {
        Order old = book.get(id);
        if (action.equals("R")) {
            book.clear();
        } else if (action.equals("A") || action.equals("M")) {
            if (old != null && (old.price != order.price || old.size < order.size)) {
                book.remove(id);
            }
            book.put(id, order);
        } else if (action.equals("C") && old != null) {
            book.compute(
                    id,
                    (key, same) ->
                            old.size <= order.size ? null : new Order(old.bid, old.price, old.size - order.size));
        }
    }

    private static List<Long> queue(Map<Long, Order> book, double bid) {
        return book.entrySet().stream()
                .filter(order -> order.getValue().bid && order.getValue().price == bid)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static List<Long> queue(BookSide side) {
        List<Long> ids = new ArrayList<>();
        while (ids.size() < side.orders(0)) {
            ids.add(side.orderId(0, ids.size()));
        }
        return ids;
    }

    private static List<Double> levels(Map<Long, Order> book) {
        TreeMap<Double, List<Order>> bids = new TreeMap<>(Comparator.reverseOrder());
        TreeMap<Double, List<Order>> asks = new TreeMap<>();
        book.values()
                .forEach(order -> (order.bid ? bids : asks)
                        .computeIfAbsent(order.price, price -> new ArrayList<>())
                        .add(order));
        List<Double> cells = new ArrayList<>();
        for (int level = 0; level < DEPTH; level++) {
            for (TreeMap<Double, List<Order>> side : List.of(bids, asks)) {
                List<Order> orders =
                        side.isEmpty() ? List.of() : side.pollFirstEntry().getValue();
                cells.add(orders.isEmpty() ? Double.NaN : orders.get(0).price);
                cells.add(orders.stream().mapToDouble(Order::size).sum());
                cells.add((double) orders.size());
            }
        }
        return cells;
    }

    private static List<Double> levels(OrderBook book) {
        List<Double> cells = new ArrayList<>();
        for (int level = 0; level < DEPTH; level++) {
            for (BookSide side : List.of(book.bids(), book.asks())) {
                cells.addAll(List.of(side.price(level), side.size(level), (double) side.orders(level)));
            }
        }
        return cells;
    }

    private Scan load(String preset, Path file) {
        Importer.into(lake, preset).mapping(Mapping.preset(preset)).load(file.toString());
        return lake.table(preset).scan();
    }

    private static List<String[]> cells(Path csv) throws IOException {
        return Files.readAllLines(csv).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }
}
