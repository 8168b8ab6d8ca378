package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.table.EngineLake;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class MergedReplayTest {
    @Property(tries = 25, seed = "11", shrinking = ShrinkingMode.OFF)
    void tablesMergeInTheTotalOrder(@ForAll long seed, @ForAll boolean bySequence) {
        RandomData data = new RandomData(seed);
        try (Lake lake = TickLake.open(Stores.memory())) {
            List<List<Object>> expected = new ArrayList<>();
            List<String> names = List.of("quotes", "trades", "more");
            for (String name : names) {
                TableSpec spec = Feeds.spec(data, bySequence || data.random().nextBoolean(), name, "shared");
                for (List<Object> row : Feeds.fill(lake, name, spec, data, data.oneOf(0, 3, 80))) {
                    expected.add(row(
                            row.get(0),
                            row.get(1),
                            row.get(2),
                            (long) names.indexOf(name),
                            name.equals("trades") ? row.get(3) : null,
                            row.get(4)));
                }
            }
            expected.sort(Comparator.comparing(Feeds::time).thenComparing(row -> bySequence ? (Long) row.get(2) : 0L));
            Replay replay = Replay.of(
                    names.stream().map(name -> lake.table(name).scan()).toList());

            List<List<Object>> seen = new ArrayList<>();
            List<String> symbols = new ArrayList<>();
            long count = (bySequence ? replay.bySequence() : replay).run(new Replay.Listener() {
                private List<TickCursor.ObjectField> fields;

                @Override
                public void onStart(TickCursor ticks) {
                    fields = Stream.of("seq", "trades", "shared")
                            .map(ticks::objectField)
                            .toList();
                }

                @Override
                public void onTick(TickCursor tick) {
                    seen.add(row(
                            Ticks.nanos(tick.timeNanos()),
                            tick.symbol(),
                            fields.get(0).get(),
                            (long) tick.source(),
                            fields.get(1).get(),
                            fields.get(2).get()));
                    if (!symbols.contains(tick.symbol())) {
                        symbols.add(tick.symbol());
                    }
                    assertThat(tick.symbolId()).isEqualTo(symbols.indexOf(tick.symbol()));
                }
            });
            TickSource rows = (bySequence ? replay.bySequence() : replay)
                    .asRows()
                    .select("ts", "symbol", "seq", "source", "trades", "shared");
            assertThat(Ticks.scan(rows)).isEqualTo(expected);
            assertThat(seen).isEqualTo(expected).hasSize((int) count);
        }
    }

    @Test
    void theFingerprintIsTheSameAcrossLayoutsThreadsBudgetsStoresAndCompaction(@TempDir Path folder) {
        Set<Replay.Fingerprint> fingerprints = new HashSet<>();
        List<ObjectStore> stores =
                List.of(Stores.memory(), Stores.local(folder), Stores.withLatency(Stores.memory(), Duration.ZERO));
        for (Layout layout : Layout.values()) {
            int variant = layout.ordinal();
            LakeOptions options =
                    LakeOptions.defaults().threads(1 + 2 * variant).memoryBytes(variant == 1 ? 4 << 20 : 256 << 20);
            try (Lake lake = TickLake.open(stores.get(variant), options)) {
                for (String name : List.of("quotes", "trades")) {
                    Table table = lake.createTable(
                            name, TableSpec.trades().layout(layout).partitioning(Partitioning.values()[variant]));
                    Random random = new Random(name.hashCode());
                    for (int write = 0; write < 3; write++) {
                        table.append(rows -> random.ints(15_000, 0, 1 << 30)
                                .forEach(bits -> rows.tick(Feeds.START.plusSeconds(bits % 500 * 500L), "S" + bits % 7)
                                        .set("price", bits)
                                        .set("size", 1)));
                    }
                }
                fingerprints.add(Replay.of(
                                lake.table("quotes").scan(),
                                lake.table("trades").scan())
                        .fingerprint());
                assertThat(lake.table("trades").compact()).isPresent();
                fingerprints.add(Replay.of(
                                lake.table("quotes").scan(),
                                lake.table("trades").scan())
                        .fingerprint());
            }
        }
        assertThat(fingerprints).hasSize(1);
    }

    @Test
    void theFingerprintChangesWithAnyValueOrOrderAndNeverWithTheRelease() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Scan original = two(lake, "original", 1.5, 2.5);
            Scan swapped = two(lake, "swapped", 2.5, 1.5);
            List<String> fingerprints = Stream.of(
                            Replay.of(original),
                            Replay.of(swapped),
                            Replay.of(two(lake, "nudged", 1.5, Math.nextUp(2.5))),
                            Replay.of(original.limit(1)),
                            Replay.of(original.select("size")),
                            Replay.of(original, swapped),
                            Replay.of(swapped, original))
                    .map(replay -> replay.fingerprint().digest())
                    .toList();

            assertThat(fingerprints).doesNotHaveDuplicates();
            assertThat(fingerprints.get(0))
                    .isEqualTo("934215ee13e983a6e5abf6af743391df021905b2cb855d8eb8c87aa99d2dfa7b");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void thousandsOfFilesAndOfConcurrentSymbolsReplayInASmallBudgetAndClosingEarlyFreesIt() {
        ObjectStore store = Stores.memory();
        try (Lake lake = TickLake.open(store)) {
            lake.createTable("consecutive", TableSpec.trades())
                    .append(rows -> IntStream.range(0, 5000)
                            .forEach(day -> rows.tick(Feeds.START.plus(Duration.ofDays(day)), "A")
                                    .set("price", day)
                                    .set("size", 1)));
            lake.createTable("concurrent", TableSpec.trades().partitioning(Partitioning.DAY_AND_SYMBOL))
                    .append(rows -> IntStream.range(0, 10_000)
                            .forEach(tick -> rows.tick(Feeds.START.plusMillis(tick), "S" + tick % 5000)
                                    .set("price", tick)
                                    .set("size", 1)));
        }
        try (Lake lake = TickLake.open(store, LakeOptions.defaults().threads(2).memoryBytes(4 << 20))) {
            MemoryBudget memory = ((EngineLake) lake).resources().memory();
            Meter meter = new Meter();
            try (TickCursor ticks =
                    lake.table("consecutive").scan().meteredBy(meter).replay()) {
                assertThat(ticks.next()).isTrue();
            }
            assertThat(meter.usage().gets())
                    .as("requests before the first of 5,000 files' ticks")
                    .isLessThan(1000);
            assertThat(memory.usedBytes()).isZero();
            Map.of("consecutive", 5000, "concurrent", 10_000).forEach((name, rows) -> {
                int seen = 0;
                try (TickCursor ticks = lake.table(name).scan().replay()) {
                    TickCursor.DoubleField price = ticks.doubleField("price");
                    while (ticks.next() && price.get() == seen && memory.usedBytes() <= 4 << 20) {
                        seen++;
                    }
                }
                assertThat(seen).isEqualTo(rows);
            });
        }
    }

    @Test
    void aReplayAllocatesLessThanAByteForEachFurtherTick() {
        try (Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1))) {
            Table table = lake.createTable("t", TableSpec.trades());
            table.append(rows -> IntStream.range(0, 900_000)
                    .forEach(i -> rows.tick(
                                    Instant.ofEpochSecond(i / 100_000 * 86_400L + i % 100_000 / 2),
                                    i % 3 == 0 ? "A" : "B")
                            .set("price", i % 97)
                            .set("size", 1)));
            ToLongFunction<Integer> allocatedOverDays = days -> {
                Scan scan = table.scan()
                        .until(Instant.EPOCH.plus(Duration.ofDays(days)))
                        .select("price");
                ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
                long before = threads.getCurrentThreadAllocatedBytes();
                assertThat(Replay.of(scan, scan).run(tick -> {})).isEqualTo(days * 200_000L);
                return threads.getCurrentThreadAllocatedBytes() - before;
            };
            allocatedOverDays.applyAsLong(9);

            assertThat(allocatedOverDays.applyAsLong(9) - allocatedOverDays.applyAsLong(1))
                    .isLessThan(8 * 200_000);
        }
    }

    @Test
    void aBudgetTooSmallForOneInstantSaysWhatItNeeds() {
        ObjectStore store = Stores.memory();
        try (Lake lake = TickLake.open(store)) {
            lake.createTable("t", TableSpec.trades())
                    .append(rows -> IntStream.range(0, 80_000)
                            .forEach(i ->
                                    rows.tick(Feeds.START, "A").set("price", 1).set("size", i)));
        }
        try (Lake lake = TickLake.open(store, LakeOptions.defaults().memoryBytes(4 << 20))) {
            assertThatThrownBy(() -> Replay.of(lake.table("t").scan()).run(tick -> {}))
                    .isInstanceOf(MemoryBudgetException.class)
                    .hasMessageContainingAll("2025-03-10T00:00:00Z", "at least", "--memory");
        }
        try (Lake lake = TickLake.open(store, LakeOptions.defaults().memoryBytes(9 << 20))) {
            assertThat(Replay.of(lake.table("t").scan()).run(tick -> {})).isEqualTo(80_000);
        }
    }

    private static Scan two(Lake lake, String name, double first, double second) {
        Table table = lake.createTable(name, TableSpec.trades());
        table.append(rows -> Stream.of(first, second)
                .forEach(
                        price -> rows.tick(Feeds.START, "A").set("price", price).set("size", 7)));
        return table.scan();
    }
}
