package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Copy;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Vacuum;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.testservers.TestBucket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackupTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T13:30:00Z");

    @ParameterizedTest
    @EnumSource
    void aLakeGoesToABucketAndComesBack(Server server, @TempDir Path folder) {
        try (TestBucket bucket = server.start();
                ObjectStore store = Stores.open(bucket.newLocation(), bucket.directEndpoint());
                Lake backup = TickLake.open(store);
                Lake lake = TickLake.open(folder.resolve("lake"));
                Lake restored = TickLake.open(folder.resolve("restored"))) {
            Table trades = lake.createTable("trades", TableSpec.trades());
            append(trades, 1);
            trades.snapshot().tag("study");
            append(trades, 2);
            append(trades, 3);
            assertThat(lake.copyTo(backup, Copy.DEFAULTS).get(0).filesCopied()).isEqualTo(3);

            append(trades, 4);
            trades.compact();
            trades.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
            Copy.Report next = lake.copyTo(backup, Copy.DEFAULTS).get(0);
            assertThat(next.filesCopied()).isEqualTo(1);
            assertThat(next.filesRemoved()).isEqualTo(2);

            backup.copyTo(restored, Copy.DEFAULTS);
            Table back = restored.table("trades");
            assertThat(Replay.of(back.scan()).fingerprint())
                    .isEqualTo(Replay.of(trades.scan()).fingerprint());
            assertThat(Replay.of(back.at("study").scan()).fingerprint())
                    .isEqualTo(Replay.of(trades.at("study").scan()).fingerprint());
            assertThat(backup.table("trades").verify().problems()).isEmpty();
        }
    }

    private static void append(Table trades, int size) {
        trades.append(rows -> rows.tick(OPEN, "BAGO").set("price", 1.5).set("size", size));
    }
}
