package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.Usage;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.ForwardingStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The requests that the month workload takes with a bucket's range merging, on an open table with no footer cached. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class RequestTargetsTest {
    private static final Workload MONTH = Workload.month();

    @Test
    void inOneFile() {
        ObjectStore store = write(MONTH, Partitioning.NONE, 1);
        assertGets(store, MONTH, 5, 8);
        assertOverlap(store, 1, 4);
    }

    @Test
    void byDay() {
        ObjectStore store = write(MONTH, Partitioning.DAY, MONTH.sessions());
        assertGets(store, MONTH, 4, 40);
        assertOverlap(store, 0, 10);
    }

    @Test
    void byDayAndSymbol() {
        int files = MONTH.sessions() * MONTH.symbols().size();
        assertGets(write(MONTH, Partitioning.DAY_AND_SYMBOL, files), MONTH, 1, files);
    }

    private static void assertGets(ObjectStore store, Workload workload, int symbolDayGets, int priceGets) {
        List<Usage> symbolDays = IntStream.range(0, 9)
                .mapToObj(i -> {
                    LocalDate day = workload.dates().get(i * 2 % workload.sessions());
                    return cold(
                            store,
                            scan -> scan.symbols(workload.symbols().get(i * 11))
                                    .between(day, day.plusDays(1))
                                    .select("ts", "symbol", "price"));
                })
                .sorted(Comparator.comparingLong(Usage::gets).thenComparingLong(Usage::bytesRead))
                .toList();
        Usage symbolDay = symbolDays.get(symbolDays.size() / 2);
        Usage price = cold(store, scan -> scan.select("price"));
        Usage keyedPrice = cold(store, scan -> scan.select("ts", "symbol", "price"));

        System.out.println("Symbol-day " + symbolDay + ", price " + price + ", with keys " + keyedPrice);
        SoftAssertions targets = new SoftAssertions();
        targets.assertThat(symbolDay.gets()).as("one symbol-day").isBetween(1L, (long) symbolDayGets);
        targets.assertThat(price.gets()).as("price").isBetween(1L, (long) priceGets);
        targets.assertThat(keyedPrice.gets()).as("time, symbol and price").isBetween(1L, (long) priceGets);
        targets.assertAll();
    }

    /** In both a scan and a replay, so many requests are in flight at once, after those that must come alone. */
    private static void assertOverlap(ObjectStore store, int alone, int together) {
        for (UnaryOperator<Scan> query : List.<UnaryOperator<Scan>>of(scan -> scan, Scan::inTimeOrder)) {
            Gate gate = new Gate(store, alone, together);
            try (Lake lake = TickLake.open(gate, LakeOptions.defaults().threads(2))) {
                assertThat(drain(query.apply(lake.table("trades").scan().select("price"))))
                        .isEqualTo(MONTH.rowsPerSession() * MONTH.sessions());
            }
            assertThat(gate.missing.getCount()).isZero();
        }
    }

    private static ObjectStore write(Workload workload, Partitioning partitioning, int files) {
        ObjectStore store = Stores.withLatency(Stores.memory(), Duration.ZERO);
        try (Lake lake = TickLake.open(store)) {
            Table table = lake.createTable("trades", workload.spec().partitioning(partitioning));
            workload.appendTo(table);
            table.compact();
            assertThat(table.snapshot().files()).hasSize(files);
        }
        return store;
    }

    /** Runs a query in a new lake. It must list nothing and read no byte twice. */
    private static Usage cold(ObjectStore store, UnaryOperator<Scan> query) {
        Meter meter = new Meter();
        NoByteTwice watched = new NoByteTwice(store);
        try (Lake lake = TickLake.open(watched)) {
            Scan all = lake.table("trades").scan();
            watched.read.clear();
            assertThat(drain(query.apply(all).meteredBy(meter))).isPositive();
        }
        assertThat(meter.usage().lists()).isZero();
        assertThat(watched.read.values().stream().mapToLong(BitSet::cardinality).sum())
                .as("distinct bytes")
                .isEqualTo(meter.usage().bytesRead());
        return meter.usage();
    }

    private static long drain(Scan scan) {
        long rows = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = scan.toArrow(allocator)) {
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    /** Notes which bytes of each object are read in ranges. */
    private static final class NoByteTwice extends ForwardingStore {
        final Map<String, BitSet> read = new HashMap<>();

        NoByteTwice(ObjectStore store) {
            super(store);
        }

        @Override
        public synchronized void getRange(String key, long offset, int length, byte[] target, int at, Meter meter) {
            read.computeIfAbsent(key, first -> new BitSet()).set((int) offset, (int) offset + length);
            super.getRange(key, offset, length, target, at, meter);
        }
    }

    /** Holds ranges back until enough of them are waiting, so a reader that sends fewer at once gets nowhere. */
    private static final class Gate extends ForwardingStore {
        final CountDownLatch missing;
        private final AtomicInteger alone;

        Gate(ObjectStore store, int alone, int together) {
            super(store);
            this.alone = new AtomicInteger(alone);
            this.missing = new CountDownLatch(together);
        }

        @Override
        public void getRange(String key, long offset, int length, byte[] target, int at, Meter meter) {
            if (alone.getAndDecrement() <= 0) {
                missing.countDown();
                try {
                    assertThat(missing.await(1, TimeUnit.MINUTES))
                            .as("the other requests came")
                            .isTrue();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
            super.getRange(key, offset, length, target, at, meter);
        }
    }
}
