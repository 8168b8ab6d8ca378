package io.ticklake.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Importer;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trades that agree in every column are still separate trades. */
class IdenticalTradesTest {
    @Test
    void allSurviveAnImportAnAppendAndACompaction(@TempDir Path root) throws IOException {
        String trade = "2025-03-14T14:00:00Z,BAGO,1.5\n";
        Path file = Files.writeString(root.resolve("trades.csv"), "ts,symbol,price\n" + trade + trade);
        try (Lake lake = TickLake.open(root)) {
            Importer.into(lake, "t").load(file);
            Table table = lake.table("t");
            assertThat(table.scan().count()).isEqualTo(2);

            table.append(rows ->
                    rows.tick(Instant.parse("2025-03-14T14:00:00Z"), "BAGO").set("price", 1.5));
            table.compact().orElseThrow();

            assertThat(Rows.replayed(table.scan().select("price")))
                    .containsExactly(List.of(1.5), List.of(1.5), List.of(1.5));
        }
    }
}
