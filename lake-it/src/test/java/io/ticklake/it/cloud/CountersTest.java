package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Explanation;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.Usage;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.testservers.FaultProxy;
import io.ticklake.testservers.FaultProxy.Totals;
import io.ticklake.testservers.TestBucket;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a lake counts, what a query counts and what {@code explain} predicts are what the server sees. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class CountersTest {
    /** A file that is read in ranges. */
    private static final Workload LARGE = Workload.quarter().sessions(1);
    /** A file that is fetched whole. */
    private static final Workload SMALL = Workload.month().sessions(1);

    private static final Instant OPEN = Instant.parse("2025-01-02T14:30:00Z");
    private static final List<UnaryOperator<Scan>> QUERIES = List.of(
            scan -> scan.symbols(LARGE.symbols().get(3), SMALL.symbols().get(3)),
            scan -> scan.between(OPEN, OPEN.plusSeconds(300)).select("ts", "price"),
            scan -> scan.symbols(LARGE.symbols().get(0), LARGE.symbols().get(150))
                    .from(OPEN.plusSeconds(3600))
                    .inTimeOrder());

    @TempDir
    Path cache;

    @ParameterizedTest
    @EnumSource
    void countsAndPredictionsEqualWhatTheServerSaw(Server server) {
        try (TestBucket bucket = server.start()) {
            FaultProxy proxy = bucket.proxy();
            String location = bucket.newLocation();
            try (ObjectStore store = Stores.open(location, proxy.endpoint())) {
                write(store, proxy);
                QUERIES.forEach(query -> assertExplained(store, proxy, query));
            }
            assertPaidOnce(() -> Stores.cached(Stores.open(location, proxy.endpoint()), cache, 64 << 20), proxy);
        }
    }

    static void assertSeen(FaultProxy proxy, Usage usage) {
        assertThat(new Totals(
                        usage.gets(),
                        usage.puts(),
                        usage.lists(),
                        usage.deletes(),
                        usage.bytesRead(),
                        usage.bytesWritten()))
                .isEqualTo(proxy.totals());
    }

    private static void write(ObjectStore store, FaultProxy proxy) {
        try (Lake lake = TickLake.open(store)) {
            Table table = lake.createTable("trades", LARGE.spec());
            long putsBefore = lake.usage().puts();
            LARGE.appendTo(table);
            SMALL.appendTo(table);
            assertThat(lake.usage().puts() - putsBefore)
                    .as("two files and two commits")
                    .isEqualTo(4);
            assertSeen(proxy, lake.usage());
        }
    }

    private static void assertExplained(ObjectStore store, FaultProxy proxy, UnaryOperator<Scan> query) {
        try (Lake lake = TickLake.open(store)) {
            Scan scan = query.apply(lake.table("trades").scan());
            for (String footers : List.of("cold", "warm")) {
                Usage before = lake.usage();
                proxy.reset();
                Explanation explanation = scan.explain();
                Usage explained = lake.usage();
                assertSeen(proxy, explained.minus(before));
                assertThat(explained.minus(before).dataBytesRead()).isZero();

                proxy.reset();
                Meter meter = new Meter();
                assertThat(Rows.scanned(scan.meteredBy(meter))).isNotEmpty();

                assertSeen(proxy, meter.usage());
                assertThat(explanation.exact()).isTrue();
                assertThat(meter.usage())
                        .as(footers)
                        .isEqualTo(explanation.usage())
                        .isEqualTo(lake.usage().minus(explained));
            }
        }
    }

    /** Each run has a store and a lake of its own, so only the folder remembers. */
    private static void assertPaidOnce(Supplier<ObjectStore> cached, FaultProxy proxy) {
        List<List<List<List<Object>>>> runs = new ArrayList<>();
        for (boolean first : List.of(true, false)) {
            proxy.reset();
            try (ObjectStore store = cached.get();
                    Lake lake = TickLake.open(store)) {
                Scan all = lake.table("trades").scan();
                runs.add(QUERIES.stream()
                        .map(query -> Rows.replayed(query.apply(all)))
                        .toList());

                assertThat(proxy.seen().stream()
                                .anyMatch(request -> request.path().endsWith(".parquet")))
                        .isEqualTo(first);
                assertThat(lake.usage().dataBytesRead() > 0).isEqualTo(first);
                assertSeen(proxy, lake.usage());
                assertThat(all.explain().exact()).isFalse();
            }
        }
        assertThat(runs.get(1)).isEqualTo(runs.get(0));
    }
}
