package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.Hidden;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BarsTest {
    @Property(tries = 40, seed = "12", shrinking = ShrinkingMode.OFF)
    void barsEqualANaiveSumInReplayOrderBitForBit(@ForAll long seed) {
        RandomData data = new RandomData(seed);
        try (Lake lake = TickLake.open(Stores.memory())) {
            List<List<Object>> ticks =
                    Feeds.fill(lake, "t", Feeds.spec(data, data.random().nextBoolean(), "price", "ask"), data, 100);
            Scan scan = lake.table("t").scan();
            long unit = scan.schema().column("ts").type().equals(ColumnType.TIMESTAMP_NS) ? 1 : 1000;
            for (Bars bars : List.of(
                    Bars.every(Duration.ofSeconds(1)),
                    Bars.every(Duration.ofMinutes(1)),
                    Bars.every(Duration.ofHours(7)),
                    Bars.daily(),
                    Bars.ofTicks(7),
                    Bars.ofVolume(10),
                    Bars.ofValue(900),
                    Bars.every(Duration.ofMinutes(1)).midpoint("price", "ask").size("size"))) {
                assertThat(Ticks.scan(scan.bars(bars))).as(bars.toString()).isEqualTo(naive(ticks, bars, unit));
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void barsDoNotDependOnTheBudget() {
        ObjectStore store = Stores.memory();
        try (Lake lake = TickLake.open(store)) {
            Random random = new Random(2);
            lake.createTable("t", TableSpec.trades())
                    .append(rows -> random.ints(120_000, 0, 30_000)
                            .forEach(second -> rows.tick(Feeds.START.plusSeconds(second), "S" + random.nextInt(9))
                                    .set("price", random.nextDouble())
                                    .set("size", 3)));
        }
        for (Bars bars :
                List.of(Bars.every(Duration.ofSeconds(1)), Bars.every(Duration.ofMinutes(30)), Bars.ofTicks(3))) {
            assertThat(Stream.of(4, 256)
                            .map(mebibytes -> {
                                try (Lake lake = TickLake.open(
                                        store, LakeOptions.defaults().memoryBytes(mebibytes << 20))) {
                                    return Replay.of(lake.table("t").scan().bars(bars))
                                            .fingerprint();
                                }
                            })
                            .distinct())
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"NaN 3 2, 3, 2", "3 NaN 4, 4, 3", "3 2 NaN, 3, 2", "Infinity 2 -5, 2, -5", "NaN -Infinity NaN, , "})
    void aPriceThatIsNoNumberCountsAsNull(String prices, Double high, Double low) {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", TableSpec.trades());
            table.append(rows -> Stream.of(prices.split(" "))
                    .forEach(price -> rows.tick(Feeds.START, "A")
                            .set("price", Double.parseDouble(price))
                            .set("size", 1)));
            for (Bars bars : List.of(Bars.daily(), Bars.ofTicks(3))) {
                assertThat(Ticks.scan(table.scan().bars(bars).select("high", "low", "ticks")))
                        .isEqualTo(high == null ? List.of() : List.of(row(high, low, 2L)));
            }
        }
    }

    /** From Thursday to Wednesday around each clock change, with a Sunday open, and no ticks on Saturday or in Tuesday's session. */
    @ParameterizedTest
    @CsvSource({"2025-03-09, UTC", "2025-11-02, Asia/Kolkata", "2025-11-02, America/Los_Angeles"})
    void aDailyBarIsOneSessionOverClockChanges(LocalDate sunday, String defaultZone) {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(defaultZone));
        ZoneId newYork = ZoneId.of("America/New_York");
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("fx", TableSpec.trades().session(Session.of("America/New_York@17:00")));
            List<List<Object>> expected = new ArrayList<>();
            table.append(rows -> Stream.of(-2, 0, 1, 3).map(sunday::plusDays).forEach(date -> {
                Instant open = date.minusDays(1).atTime(17, 0).atZone(newYork).toInstant();
                Instant close = date.atTime(17, 0).atZone(newYork).toInstant();
                long halfHours = Duration.between(open, close).toMinutes() / 30;
                LongStream.range(0, halfHours)
                        .forEach(i -> rows.tick(open.plusSeconds(1800 * i), "EURUSD")
                                .set("price", 1)
                                .set("size", 10));
                expected.add(row(open, close, 10 * halfHours));
            }));

            assertThat(expected.get(1).get(2)).isIn(460L, 500L);
            assertThat(Ticks.scan(table.scan().bars(Bars.daily()).select("ts", "end", "volume")))
                    .isEqualTo(expected);
            assertThat(Ticks.scan(
                            table.scan().bars(Bars.every(Duration.ofHours(1))).select("volume")))
                    .containsOnly(row(20L));
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void openingHoursAlignBarsAndLeaveOutTheRest() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable(
                    "t",
                    TableSpec.of(Schema.of(
                                    Column.required("ts", ColumnType.TIMESTAMP_US),
                                    Column.required("symbol", ColumnType.STRING),
                                    Column.required("last", ColumnType.decimal(9, 2))))
                            .session(Session.of("America/New_York")));
            table.append(rows -> Stream.of("13:29:59", "13:30:00", "14:29:59", "19:59:59", "20:00:00")
                    .forEach(time -> rows.tick(Instant.parse("2025-03-10T" + time + "Z"), "A")
                            .set("last", 1.25)));

            assertThat(Ticks.scan(table.scan()
                            .bars(Bars.every(Duration.ofHours(1)).price("last").hours(Bars.Hours.parse("9:30-16:00")))))
                    .containsExactly(
                            row(
                                    "A",
                                    Instant.parse("2025-03-10T13:30:00Z"),
                                    Instant.parse("2025-03-10T14:30:00Z"),
                                    1.25,
                                    1.25,
                                    1.25,
                                    1.25,
                                    null,
                                    null,
                                    2L),
                            row(
                                    "A",
                                    Instant.parse("2025-03-10T19:30:00Z"),
                                    Instant.parse("2025-03-10T20:00:00Z"),
                                    1.25,
                                    1.25,
                                    1.25,
                                    1.25,
                                    null,
                                    null,
                                    1L));
            assertThatThrownBy(() -> table.scan().bars(Bars.daily()))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("need a price column", "last", "--price");
            assertThatThrownBy(() -> table.scan().bars(Bars.ofVolume(5).price("last")))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("need a size column");
        }
    }

    @Test
    void aBarComputedOrStoredArrivesAtItsEndBeforeThatInstantsTicks() throws IOException {
        try (Lake lake = TickLake.open(Stores.memory());
                BufferAllocator allocator = new RootAllocator()) {
            Table trades = lake.createTable("trades", TableSpec.trades());
            trades.append(rows -> Stream.of(0, 59, 60, 61)
                    .forEach(second -> rows.tick(Feeds.START.plusSeconds(second), "A")
                            .set("price", second)
                            .set("size", 1)));
            TickSource computed = trades.scan().bars(Bars.every(Duration.ofMinutes(1)));
            Table stored = lake.createTable("bars", TableSpec.of(computed.schema()));
            try (ArrowReader bars = computed.toArrow(allocator)) {
                stored.append(bars);
            }

            assertThat(events(trades.scan(), computed))
                    .isEqualTo(events(trades.scan(), stored.scan()))
                    .containsExactly("tick 0", "tick 59", "bar 60", "tick 60", "tick 61", "bar 120");
            assertThat(events(trades.scan(), trades.scan().bars(Bars.ofTicks(3))))
                    .containsExactly("tick 0", "tick 59", "tick 60", "bar 60", "tick 61", "bar 61");
        }
    }

    private static List<String> events(TickSource ticks, TickSource bars) {
        List<String> events = new ArrayList<>();
        Replay.of(ticks, bars)
                .run(tick -> events.add((tick.source() == 0 ? "tick " : "bar ")
                        + Duration.between(Feeds.START, Ticks.nanos(tick.timeNanos()))
                                .toSeconds()));
        return events;
    }

    private record Print(Instant time, double price, long size) {}

    /** Bars of a table whose sessions are UTC days. */
    private static List<List<Object>> naive(List<List<Object>> ticks, Bars wanted, long unitNanos) {
        BarSpec spec = Hidden.BAR_SPEC.of(wanted);
        List<List<Object>> bars = new ArrayList<>();
        for (String symbol : List.of("A", "B", "C", "RARE")) {
            List<Print> prints = prints(
                    ticks.stream().filter(tick -> tick.get(1).equals(symbol)).toList(), spec);
            if (spec.measure() == BarSpec.Measure.TIME) {
                long step = (long) spec.amount();
                prints.stream()
                        .collect(Collectors.groupingBy(
                                print -> print.time.minusMillis(print.time.toEpochMilli() % 86_400_000 % step)))
                        .forEach((start, inBar) -> bars.add(bar(
                                symbol,
                                start,
                                Collections.min(List.of(
                                        start.plusMillis(step),
                                        start.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)))),
                                inBar)));
                continue;
            }
            List<Print> inBar = new ArrayList<>();
            double filled = 0;
            for (Print print : prints) {
                inBar.add(print);
                filled += spec.measure() == BarSpec.Measure.TICKS
                        ? 1
                        : spec.measure() == BarSpec.Measure.VOLUME ? print.size : print.size * print.price;
                if (filled >= spec.amount()) {
                    bars.add(bar(symbol, inBar.get(0).time, print.time.plusNanos(unitNanos), inBar));
                    inBar.clear();
                    filled = 0;
                }
            }
            if (!inBar.isEmpty()) {
                bars.add(bar(
                        symbol,
                        inBar.get(0).time,
                        Feeds.time(ticks.get(ticks.size() - 1)).plusNanos(unitNanos),
                        inBar));
            }
        }
        bars.sort(Comparator.comparing(bar -> (Instant) bar.get(2)));
        return bars;
    }

    private static List<Print> prints(List<List<Object>> ticks, BarSpec spec) {
        List<Print> prints = new ArrayList<>();
        Double bid = null;
        Double ask = null;
        Instant quotedAt = Instant.EPOCH;
        for (List<Object> tick : ticks) {
            Instant time = Feeds.time(tick);
            boolean givesASide = tick.get(3) != null || tick.get(4) != null;
            if (givesASide
                    && !time.truncatedTo(ChronoUnit.DAYS).equals(quotedAt.truncatedTo(ChronoUnit.DAYS))
                    && Duration.between(quotedAt, time).toMinutes() >= 30) {
                bid = null;
                ask = null;
            }
            quotedAt = givesASide ? time : quotedAt;
            bid = tick.get(3) == null ? bid : (Double) tick.get(3);
            ask = tick.get(4) == null ? ask : (Double) tick.get(4);
            boolean quoted = givesASide && bid != null && ask != null && bid != 0 && bid <= ask;
            Double price = spec.priceColumns().size() < 2
                    ? (Double) tick.get(3)
                    : quoted ? Double.valueOf((bid + ask) / 2) : null;
            if (price != null) {
                prints.add(new Print(Feeds.time(tick), price, tick.get(5) == null ? 0 : (Long) tick.get(5)));
            }
        }
        return prints;
    }

    private static List<Object> bar(String symbol, Instant start, Instant end, List<Print> prints) {
        List<Double> prices = prints.stream().map(Print::price).toList();
        long volume = prints.stream().mapToLong(Print::size).sum();
        double value = prints.stream().map(print -> print.price * print.size).reduce(0.0, Double::sum);
        return row(
                symbol,
                start,
                end,
                prices.get(0),
                Collections.max(prices),
                Collections.min(prices),
                prices.get(prices.size() - 1),
                volume,
                volume == 0
                        ? null
                        : Math.max(Collections.min(prices), Math.min(Collections.max(prices), value / volume)),
                (long) prints.size());
    }
}
