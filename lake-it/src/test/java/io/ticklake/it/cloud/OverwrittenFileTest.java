package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.Export;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A loose Parquet file can be written anew under its old name, and no cache may then serve its old rows. */
class OverwrittenFileTest {
    @TempDir
    Path folder;

    @Test
    void anOpenLakeSeesTheNewRows() {
        try (Lake lake = TickLake.open(Stores.withLatency(Stores.local(folder), Duration.ZERO))) {
            for (int rows : List.of(10, 20)) {
                overwrite(lake, rows);
                assertThat(Trades.sizesOf(lake.scan("loose"))).isEqualTo(Trades.sizesBelow(rows));
            }
        }
    }

    @Test
    void theDiskCacheRefusesItHoweverTheStoreIsWrapped(@TempDir Path cache) throws IOException {
        try (Lake lake = TickLake.open(folder)) {
            overwrite(lake, 10);
        }
        Files.copy(folder.resolve("loose/ticks.parquet"), folder.resolve("ticks.parquet"));
        ObjectStore cached = Stores.cached(Stores.local(folder), cache, 1 << 20);
        for (ObjectStore store : List.of(cached, Stores.withLatency(cached, Duration.ZERO))) {
            try (Lake lake = TickLake.open(store)) {
                for (String source : List.of("loose", "ticks.parquet")) {
                    assertThatThrownBy(() -> lake.scan(source))
                            .isInstanceOf(InvalidInputException.class)
                            .hasMessageContaining("without the cache");
                }
            }
        }
    }

    private void overwrite(Lake lake, int rows) {
        lake.createTable("of" + rows, TableSpec.trades()).append(Trades.sized(0, rows));
        Export.of(lake.scan("of" + rows)).to(folder.resolve("loose/ticks.parquet"));
    }
}
