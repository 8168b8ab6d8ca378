package io.ticklake.market;

import io.ticklake.BookEvents;
import io.ticklake.BookEvents.Role;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;

/** A seeded feed over several days, with gaps, clears, snapshots, unknown orders, crossed and negative prices, and ties. */
final class RandomFeed {
    static final Instant START = Instant.parse("2025-03-03T20:00:00Z");

    /** In replay order. */
    final List<Event> events = new ArrayList<>();

    final boolean ofOrders;
    final boolean byVenue;

    private final Random random;
    private final boolean daily;

    RandomFeed(Random random, int count) {
        this.random = random;
        this.ofOrders = random.nextInt(3) > 0;
        this.daily = random.nextInt(4) == 0;
        this.byVenue = random.nextInt(3) == 0;
        int prices = List.of(2, 8, 60).get(random.nextInt(3));
        int ids = List.of(10, 300, 0).get(random.nextInt(3));
        int oneResetIn = List.of(15, 200, 5000).get(random.nextInt(3));
        Instant time = START;
        while (events.size() < count) {
            time = time.plusSeconds(random.nextInt(3) == 0 ? 0 : random.nextInt(700_000 / count));
            // Later symbols are rare, so some first appear long after a read has started.
            String symbol = "S" + Integer.numberOfTrailingZeros(random.nextInt() | 64) / 2;
            String venue = byVenue && random.nextBoolean() ? "Y" : "X";
            String actions = random.nextInt(oneResetIn) == 0 ? "RSSB" : ofOrders ? "AAAAAAMMMCCDT" : "L";
            char action = actions.charAt(random.nextInt(actions.length()));
            for (int rows = action == 'S' ? 1 + random.nextInt(5) : 1; rows > 0; rows--) {
                events.add(new Event(
                        time,
                        symbol,
                        venue,
                        action,
                        random.nextBoolean(),
                        random.nextInt(prices) - 1,
                        random.nextInt(ofOrders ? 10 : 3),
                        idFor(action, ids),
                        random.nextInt(100) == 0));
            }
        }
        events.sort(Comparator.comparing(Event::time).thenComparing(Event::symbol));
    }

    /** One of so many ids. With 0, new orders count up as an exchange's do, and other events name one of the last hundreds. */
    private long idFor(char action, int ids) {
        return ids > 0
                ? random.nextInt(ids) * 0x1_0000_0001L
                : events.size() - (action == 'A' ? 0 : random.nextInt(300));
    }

    Instant anyTime() {
        return events.get(random.nextInt(events.size())).time().plusSeconds(random.nextInt(3) - 1);
    }

    NaiveBook newBook() {
        return new NaiveBook(ofOrders, daily);
    }

    Table write(Lake lake) {
        ColumnType price = random.nextBoolean() ? ColumnType.DOUBLE : ColumnType.decimal(9, 2);
        ColumnType size = List.of(ColumnType.INT32, ColumnType.DOUBLE, ColumnType.decimal(12, 3))
                .get(random.nextInt(3));
        Schema schema = Schema.of(
                Column.required("at", random.nextBoolean() ? ColumnType.TIMESTAMP_US : ColumnType.TIMESTAMP_NS),
                Column.required("ticker", ColumnType.STRING),
                Column.required("venue", ColumnType.STRING),
                Column.required("action", ColumnType.STRING),
                Column.required("is_bid", ColumnType.BOOLEAN),
                Column.optional("px", price),
                Column.required("qty", size),
                Column.required("id", ColumnType.INT64),
                Column.required("flags", ColumnType.INT32));
        TableSpec spec = TableSpec.of(schema, "at", "ticker")
                .fileOptions(
                        FileOptions.DEFAULTS.sliceRows(events.size() / 12 + 1).pageRows(32))
                .bookEvents(meaning());
        Table table = lake.createTable("events", byVenue ? spec.series("venue") : spec);
        table.append(rows -> events.forEach(event -> rows.tick(event.time(), event.symbol())
                .set("venue", event.venue())
                .set("action", String.valueOf(event.action()))
                .set("is_bid", event.bid())
                .set(
                        "px",
                        price.isFloatingPoint()
                                ? (Object) (event.cents() / 100.0)
                                : BigDecimal.valueOf(event.cents(), 2))
                .set("qty", event.size())
                .set("id", event.id())
                .set("flags", event.gap() ? 6 : 2)));
        return table;
    }

    /** The rows that the manual promises: time, symbol, the venue if it is part of the series, and the levels. */
    List<List<Object>> expectedTop(int depth, Duration every) {
        List<List<Object>> rows = new ArrayList<>();
        Map<String, NaiveBook> books = new TreeMap<>();
        Map<String, List<Object>> shown = new TreeMap<>();
        TreeSet<String> touched = new TreeSet<>();
        List<Event> all = withMidnights();
        for (int i = 0; i < all.size(); i++) {
            Event event = all.get(i);
            books.computeIfAbsent(event.series(), series -> newBook()).apply(event);
            touched.add(event.series());
            Instant instant = roundUp(event.time(), every);
            boolean endsInstant = i + 1 == all.size() || all.get(i + 1).time().isAfter(instant);
            for (String series; endsInstant && (series = touched.pollFirst()) != null; ) {
                NaiveBook book = books.get(series);
                List<Object> top = book.top(depth);
                if (book.beganAnew
                        || !top.equals(shown.getOrDefault(series, newBook().top(depth)))) {
                    List<Object> row = new ArrayList<>(List.of(instant));
                    row.addAll(List.of(series.split("/")).subList(0, byVenue ? 2 : 1));
                    row.addAll(top);
                    rows.add(row);
                }
                book.beganAnew = false;
                shown.put(series, top);
            }
        }
        return rows;
    }

    /** In a daily feed, a row that changes nothing at the midnight after each event shows that its book has ended. */
    private List<Event> withMidnights() {
        List<Event> all = new ArrayList<>();
        for (Event event : daily ? events : List.<Event>of()) {
            Instant midnight = event.time().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1));
            all.add(new Event(midnight, event.symbol(), event.venue(), 'T', true, 0, 0, 0, false));
        }
        all.addAll(events);
        all.sort(Comparator.comparing(Event::time));
        return all;
    }

    private BookEvents meaning() {
        BookEvents kinds = !ofOrders
                ? BookEvents.ofLevels("px", "qty")
                : BookEvents.ofOrders("id", "px", "qty")
                        .with(Role.ADD, "action = 'A'")
                        .with(Role.MODIFY, "action = 'M'")
                        .with(Role.REDUCE, "action = 'C'")
                        .with(Role.REMOVE, "action = 'D'");
        return kinds.with(Role.BID, "is_bid")
                .with(Role.CLEAR, "action = 'R'")
                .with(Role.SNAPSHOT, "action = 'S'")
                .with(Role.TOP, "action = 'B'")
                .with(Role.GAP, "flags & 4 <> 0")
                .with(Role.VENUE, "venue")
                .with(Role.DAILY, Boolean.toString(daily));
    }

    private static Instant roundUp(Instant time, Duration every) {
        long seconds = every == null ? 1 : every.toSeconds();
        return Instant.ofEpochSecond((time.getEpochSecond() + seconds - 1) / seconds * seconds);
    }
}
