package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.it.Rows;
import io.ticklake.testservers.JavaProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The last release and today's code can share a lake. */
class ReleaseTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T13:30:00Z");

    @TempDir
    Path folder;

    @Test
    void itReplaysAndAppendsToATableWithDefaultSettings() throws Exception {
        String path = folder.resolve("trades").toString();
        try (Lake lake = TickLake.open(folder)) {
            Table trades = lake.createTable("trades", TableSpec.trades());
            // Enough commits for a checkpoint. The ticks tie, so only their stored arrival orders them.
            for (int size = 1; size <= 11; size++) {
                int next = size;
                trades.append(rows -> rows.tick(OPEN, "BAGO").set("price", 1.5).set("size", next));
            }
            assertThat(succeed("replay", path, "--fingerprint"))
                    .contains(Replay.of(trades.scan()).fingerprint().digest());

            Path csv = Files.writeString(folder.resolve("a.csv"), "ts,symbol,price,size\n" + OPEN + ",BAGO,1.5,12\n");
            succeed("import", path, csv.toString());

            assertThat(Rows.replayed(trades.scan().select("size")))
                    .map(row -> row.get(0))
                    .containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L, 11L, 12L);
            assertThat(trades.verify().problems()).isEmpty();
        }
    }

    private static String succeed(String... arguments) throws Exception {
        JavaProcess.Result result = Release.run(arguments);
        assertThat(result.exitCode()).as(result.err()).isZero();
        return result.out();
    }
}
