package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.TableSpec;
import io.ticklake.store.Stores;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The temporary folder is shared among users, and the ticks that spill into it are not. */
@DisabledOnOs(OS.WINDOWS)
class PrivateSpillsTest {
    /** So nobody can open it, and no way of ending the process can leave it behind. */
    @Test
    void aSpillHasNoNameEvenWhileItIsInUse(@TempDir Path temporary) {
        Instant close = Instant.parse("2025-03-14T20:00:00Z");
        LakeOptions small = LakeOptions.defaults().memoryBytes(4 << 20).tempDir(temporary.resolve("spills"));
        try (Lake lake = TickLake.open(Stores.memory(), small)) {
            lake.createTable("trades", TableSpec.trades()).append(rows -> {
                for (int row = 0; row < 110_000; row++) {
                    rows.tick(close.minusMillis(row), "BAGO").set("price", row).set("size", 1);
                }
                // The first spill has made the folder.
                assertThat(temporary.resolve("spills")).isEmptyDirectory();
            });
        }
    }
}
