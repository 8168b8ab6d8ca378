package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.FaultProxy;
import io.ticklake.testservers.TestBucket;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever breaks between an SDK and its server, rows come out exactly once, and every attempt is counted. */
class FaultsTest {
    private static final int ROWS_PER_COMMIT = 500;
    private static final Fault CONFLICT = Fault.error(409, "ConditionalRequestConflict");
    private static final Fault SLOW_DOWN = Fault.error(503, "SlowDown");

    @ParameterizedTest
    @EnumSource
    void rowsComeOutExactlyOnce(Server server) {
        try (TestBucket bucket = server.start();
                ObjectStore store =
                        Stores.open(bucket.newLocation(), bucket.proxy().endpoint())) {
            FaultProxy proxy = bucket.proxy();
            int commits = appendThrough(
                    store,
                    proxy,
                    List.of(
                            Fault.LOST_REPLY,
                            Fault.LOST_REQUEST,
                            Fault.CUT_BODY,
                            CONFLICT,
                            SLOW_DOWN,
                            Fault.errorAfterEffect(503, "SlowDown")));
            for (Fault fault : List.of(Fault.CUT_BODY, Fault.LOST_REPLY, SLOW_DOWN)) {
                assertReadThrough(store, proxy, fault, commits);
            }
        }
    }

    /** One append for each fault, which strikes both its data file and its commit. */
    private static int appendThrough(ObjectStore store, FaultProxy proxy, List<Fault> faults) {
        try (Lake lake = TickLake.open(store)) {
            Table table = lake.createTable("trades", TableSpec.trades());
            int version = 0;
            for (Fault fault : faults) {
                int first = version++ * ROWS_PER_COMMIT;
                proxy.inject(fault, 1, Kind.PUT, ".parquet");
                proxy.inject(fault, 1, Kind.PUT, version + ".json");

                assertThat(table.append(Trades.sized(first, first + ROWS_PER_COMMIT))
                                .version())
                        .isEqualTo(version);

                assertThat(proxy.pendingFaults()).isZero();
            }
            CountersTest.assertSeen(proxy, lake.usage());
            return version;
        }
    }

    private static void assertReadThrough(ObjectStore store, FaultProxy proxy, Fault fault, int commits) {
        proxy.reset();
        proxy.inject(fault, 1, Kind.LIST, "");
        proxy.inject(fault, 1, Kind.GET, ".json");
        proxy.inject(fault, 2, Kind.GET, ".parquet");
        try (Lake lake = TickLake.open(store)) {
            Snapshot latest = lake.table("trades").snapshot();

            assertThat(Trades.sizesOf(latest.scan())).isEqualTo(Trades.sizesBelow(commits * ROWS_PER_COMMIT));

            assertThat(latest.version()).isEqualTo(commits);
            assertThat(proxy.pendingFaults()).isZero();
            CountersTest.assertSeen(proxy, lake.usage());
        }
    }
}
