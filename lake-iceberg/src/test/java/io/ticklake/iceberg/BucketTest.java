package io.ticklake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.testservers.TestBucket;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "ticklake.slow", matches = ".*")
class BucketTest {
    @Test
    void aTableInS3IsExportedUnderItsUri() {
        try (TestBucket bucket = TestBucket.onS3Proxy();
                ObjectStore store = Stores.open(bucket.newLocation(), bucket.directEndpoint());
                Lake lake = TickLake.open(store)) {
            Ticks ticks = new Ticks(lake, "ticks", Ticks.EVERY_TYPE, Layout.SLICED, Partitioning.DAY_AND_SYMBOL);
            ticks.table.setRetention(Duration.ZERO);
            Iceberg.export(ticks.append(40).table);
            ticks.deleteIdsBelow(10);

            assertThat(Iceberg.export(ticks.table).metadataLocation())
                    .startsWith("s3://" + bucket.name())
                    .endsWith("/ticks/_ticklake/iceberg/metadata/v2.metadata.json");
            assertThat(ticks.vacuum().files()).isNotEmpty();
            assertThat(JavaReader.rowsOf(new JavaReader(store).openByHint("ticks")))
                    .containsExactlyInAnyOrderElementsOf(ticks.expected());
        }
    }
}
