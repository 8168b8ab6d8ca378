package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.error.StorageException;
import io.ticklake.importer.Importer;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.bucket.Patience;
import io.ticklake.store.internal.cloud.Clouds;
import io.ticklake.testservers.Exchange.Kind;
import io.ticklake.testservers.Fault;
import io.ticklake.testservers.FaultProxy;
import io.ticklake.testservers.GatewayPage;
import io.ticklake.testservers.HttpMessage;
import io.ticklake.testservers.TestBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever breaks between an SDK and its server, rows come out exactly once, and every attempt is counted. */
class FaultsTest {
    private static final int ROWS_PER_COMMIT = 500;
    private static final int NOISY_ROWS = 3000;
    private static final Patience BRIEF =
            new Patience(2, Duration.ofMillis(1), Duration.ofMinutes(1), Duration.ofSeconds(30));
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
                            GatewayPage.JSON,
                            GatewayPage.MAINTENANCE,
                            CONFLICT,
                            SLOW_DOWN,
                            Fault.errorAfterEffect(503, "SlowDown")));
            for (Fault fault :
                    List.of(Fault.CUT_BODY, Fault.LOST_REPLY, SLOW_DOWN, GatewayPage.EMPTY, GatewayPage.NO_ROUTE)) {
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

    /** A gateway answers every attempt at the request that would make a large file appear, and then goes away. */
    @ParameterizedTest
    @EnumSource
    void aFileThatWasNeverCompletedIsNeverCommitted(Server server, @TempDir Path folder) throws IOException {
        Path csv = Files.write(folder.resolve("noise.csv"), incompressibleTicks());
        try (TestBucket bucket = server.start();
                ObjectStore store = Clouds.open(
                        BucketLocation.parse(bucket.newLocation()),
                        bucket.proxy().endpoint(),
                        BRIEF);
                Lake lake = TickLake.open(store)) {
            AtomicInteger pagesLeft = new AtomicInteger(BRIEF.attempts() + 1);
            Fault gateway = (request, origin) -> completesUpload(request) && pagesLeft.getAndDecrement() > 0
                    ? GatewayPage.EMPTY.apply(request, origin)
                    : origin.send(request);
            bucket.proxy().inject(gateway, Integer.MAX_VALUE, Kind.PUT, "");

            assertThatThrownBy(() -> Importer.into(lake, "noise").load(csv))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("gateway");
            assertThat(lake.findTable("noise")
                            .map(table -> table.snapshot().files())
                            .orElse(List.of()))
                    .isEmpty();

            Importer.into(lake, "noise").load(csv);

            assertThat(pagesLeft).hasValueLessThan(0);
            assertThat(lake.table("noise").verify().problems()).isEmpty();
            assertThat(lake.scan("noise").count()).isEqualTo(NOISY_ROWS);
        }
    }

    private static boolean completesUpload(HttpMessage request) {
        return (request.method().equals("POST") && request.parameter("uploadId") != null)
                || request.header("Content-Range").matches(".*/\\d+");
    }

    /** More than one part of an upload holds, even when compressed. */
    private static List<String> incompressibleTicks() {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>(List.of("ts,symbol,note"));
        byte[] noise = new byte[3000];
        for (int row = 0; row < NOISY_ROWS; row++) {
            random.nextBytes(noise);
            lines.add("2025-03-14T13:30:00Z,BAGO," + Base64.getEncoder().encodeToString(noise));
        }
        return lines;
    }
}
