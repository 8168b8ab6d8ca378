package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Copy;
import io.ticklake.Lake;
import io.ticklake.Maintenance;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Importer;
import io.ticklake.market.Checks;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.ForwardingStore;
import io.ticklake.testservers.TestBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * The nightly job of docs/operating.md runs for a year, or for two months without {@code -Dticklake.fullSize}. On some nights it is
 * killed, and run again.
 */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true")
class YearTest {
    private static final Instant NEW_YEAR = Instant.parse("2024-01-01T00:00:00Z");
    private static final Bars MINUTES = Bars.every(Duration.ofMinutes(1));
    private static final int NIGHTS = Boolean.getBoolean("ticklake.fullSize") ? 365 : 60;
    private static final int KEPT_DAYS = 20;

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    @Test
    void theBackupEqualsTheLakeAndANightCostsNoMoreAsTheYearGoesOn() throws IOException {
        try (TestBucket bucket = Server.MINIO.start();
                ObjectStore remote = Stores.open(bucket.newLocation(), bucket.directEndpoint());
                ObjectStore local = Stores.open(folder.resolve("lake").toString())) {
            List<Path> files = new ArrayList<>();
            long[] requests = new long[NIGHTS + 1];
            int kills = 0;

            for (int night = 1; night <= NIGHTS; night++) {
                files.add(vendorsFile(night));
                Job job = new Job(night, files.get(night - 1), local, remote);
                if (night % 7 == 3) {
                    kills += job.isKilledAfter(random.nextLong(requests[night - 1])) ? 1 : 0;
                }
                requests[night] = job.run(Long.MAX_VALUE);
            }

            assertThat(kills).isGreaterThan(NIGHTS / 10);
            assertThat(requests[NIGHTS]).isLessThanOrEqualTo(2 * requests[30]);
            try (Lake lake = TickLake.open(local);
                    Lake backup = TickLake.open(remote);
                    Lake atOnce = TickLake.open(folder.resolve("at-once"))) {
                atOnce.createTable("trades", TableSpec.trades());
                Importer.into(atOnce, "trades").load(folder.resolve("*.csv").toString());
                Scan all = atOnce.scan("trades");

                for (Lake side : List.of(lake, backup)) {
                    assertThat(fingerprint(side.scan("trades")))
                            .isEqualTo(fingerprint(all.from(start(NIGHTS - KEPT_DAYS))));
                    assertThat(fingerprint(side.scan("minutes"))).isEqualTo(fingerprint(all.bars(MINUTES)));
                    assertThat(side.table("minutes").verify().problems()).isEmpty();
                }
            }
        }
    }

    private Path vendorsFile(int day) throws IOException {
        List<String> lines = new ArrayList<>(List.of("ts,symbol,price,size"));
        for (int row = 0; row < 40; row++) {
            Instant time = start(day).plus(Duration.ofHours(14)).plusSeconds(7 * row);
            double price = 100 + random.nextInt(20) / 100.0;
            lines.add(time + "," + (row % 2 == 0 ? "BAGO" : "CELE") + "," + price + "," + (1 + random.nextInt(500)));
        }
        return Files.write(folder.resolve("day-%03d.csv".formatted(day)), lines);
    }

    private static Instant start(int day) {
        return NEW_YEAR.plus(Duration.ofDays(day - 1));
    }

    private static String fingerprint(TickSource rows) {
        return Replay.of(rows).fingerprint().toString();
    }

    /** One night's job. Like a new process, each run opens the lakes anew. */
    private record Job(int night, Path file, ObjectStore local, ObjectStore remote) {
        boolean isKilledAfter(long requests) {
            try {
                run(requests);
                return false;
            } catch (Killed expected) {
                return true;
            }
        }

        /** Returns the requests made to both stores. */
        long run(long requestsToLive) {
            AtomicLong requests = new AtomicLong();
            LakeOptions options = LakeOptions.defaults().clock(Clock.fixed(start(night + 1), ZoneOffset.UTC));
            try (Lake lake = TickLake.open(new Mortal(local, requests, requestsToLive), options);
                    Lake backup = TickLake.open(new Mortal(remote, requests, requestsToLive), options)) {
                lake.createTableIfAbsent("trades", TableSpec.trades());
                Importer.into(lake, "trades").load(file.toString());
                Scan trades = lake.scan("trades");
                lake.store("minutes", trades.bars(MINUTES));

                Scan earlier = trades.between(start(night).minus(Checks.LOOK_BACK), start(night));
                assertThat(Checks.builtIn()
                                .run(trades.from(start(night)), earlier)
                                .failures())
                        .isEmpty();

                Maintenance expiring = Maintenance.DEFAULTS.keep(Duration.ofDays(KEPT_DAYS));
                assertThat(lake.maintain(expiring.except(List.of("minutes"))))
                        .allMatch(report -> report.failure() == null);
                assertThat(lake.maintain(Maintenance.DEFAULTS.tables(List.of("minutes"))))
                        .allMatch(report -> report.failure() == null);
                assertThat(lake.copyTo(backup, Copy.DEFAULTS)).hasSize(2);
            }
            return requests.get();
        }
    }

    /** From a given request on, nothing more reaches the store, not even a clean-up. */
    private static final class Mortal extends ForwardingStore {
        private final AtomicLong requests;
        private final long requestsToLive;

        Mortal(ObjectStore store, AtomicLong requests, long requestsToLive) {
            super(store);
            this.requests = requests;
            this.requestsToLive = requestsToLive;
        }

        @Override
        protected void beforeRequest() {
            if (requests.incrementAndGet() > requestsToLive) {
                throw new Killed();
            }
        }

        /** The store outlives each run. */
        @Override
        public void close() {}
    }

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }
}
