package io.ticklake.it.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Explanation;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What {@code explain} calls exact is what the scan then does, whether or not its small files all fit in memory. */
class ExplainTest {
    /** About 3 MB of heap, in 200 files that are fetched whole and kept with their footers. */
    private static final Workload DAYS = Workload.month().sessions(2);

    private static final ObjectStore STORE = Stores.withLatency(Stores.memory(), Duration.ZERO);

    @BeforeAll
    static void write() {
        try (Lake lake = TickLake.open(STORE)) {
            DAYS.appendTo(lake.createTable("trades", DAYS.spec().partitioning(Partitioning.DAY_AND_SYMBOL)));
        }
    }

    @Test
    void aSecondScanOfFilesThatAreAllKeptIsFree() {
        assertThat(twice(32)).containsExactly(new Run(true, 200, 200), new Run(true, 0, 0));
    }

    @Test
    void aSecondScanThatPushesOutWhatTheFirstLeftIsAnEstimate() {
        List<Run> runs = twice(16);

        assertThat(runs.get(0)).isEqualTo(new Run(true, 200, 200));
        assertThat(runs.get(1).gets()).isGreaterThan(runs.get(1).predictedGets());
        assertThat(runs.get(1).exact()).isFalse();
    }

    private record Run(boolean exact, long predictedGets, long gets) {}

    private static List<Run> twice(long memoryMebibytes) {
        LakeOptions options = LakeOptions.defaults().threads(1).memoryBytes(memoryMebibytes << 20);
        try (Lake lake = TickLake.open(STORE, options)) {
            Scan scan =
                    lake.table("trades").scan().where(Filter.less("size", 2)).select("price");
            return List.of(run(scan), run(scan));
        }
    }

    private static Run run(Scan scan) {
        Explanation explanation = scan.explain();
        Meter meter = new Meter();
        assertThat(Rows.scanned(scan.meteredBy(meter))).isNotEmpty();
        return new Run(
                explanation.exact(), explanation.usage().gets(), meter.usage().gets());
    }
}
