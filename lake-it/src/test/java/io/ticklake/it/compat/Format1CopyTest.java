package io.ticklake.it.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Copy;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import org.junit.jupiter.api.Test;

class Format1CopyTest {
    @Test
    void theFirstReleasesTablesAreCopiedWithTheirHistory() {
        try (Lake release = TickLake.open(Baseline.FOLDER.resolve("format-1"));
                Lake backup = TickLake.open(Stores.memory())) {
            assertThat(release.copyTo(backup, Copy.DEFAULTS)).isNotEmpty();
            assertThat(release.copyTo(backup, Copy.DEFAULTS)).allMatch(again -> again.versionsCopied() == 0);

            for (String name : release.tableNames()) {
                Table original = release.table(name);
                Table copy = backup.table(name);
                assertThat(Replay.of(copy.scan()).fingerprint())
                        .isEqualTo(Replay.of(original.scan()).fingerprint());
                assertThat(copy.history())
                        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("filesAdded", "filesRemoved")
                        .isEqualTo(original.history());
                assertThat(copy.tags()).isEqualTo(original.tags());
                assertThat(copy.verify().problems()).isEmpty();
            }
        }
    }
}
