package io.ticklake.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The ticks of one instant are ordered in memory. When they do not fit, the budget that the error names is enough. */
class CrowdedInstantTest {
    private static final int TICKS = Market.FULL_SIZE ? 1_000_000 : 150_000;

    private final ObjectStore store = Stores.memory();

    @Test
    void forAReplay() {
        try (Lake lake = TickLake.open(store)) {
            write(lake, "t");
        }
        followAdvice(lake ->
                assertThat(Replay.of(lake.table("t").scan()).run(tick -> {})).isEqualTo(TICKS + 20_000));
    }

    @Test
    void forAWriteThatSpills() {
        followAdvice(lake -> assertThat(write(lake, "t").scan().count()).isEqualTo(TICKS + 20_000));
    }

    private void followAdvice(Consumer<Lake> work) {
        LakeOptions options = LakeOptions.defaults().memoryBytes(4 << 20);
        Throwable refusal;
        try (Lake lake = TickLake.open(store, options)) {
            refusal = catchThrowable(() -> work.accept(lake));
            assertThat(refusal)
                    .isInstanceOf(MemoryBudgetException.class)
                    .hasMessageContaining(TICKS + " ticks at " + Market.OPEN);
            assertThat(Market.resourcesOf(lake).memory().usedBytes()).isZero();
        }
        long mebibytes =
                Long.parseLong(String.valueOf(refusal.getMessage()).replaceAll(".*at least (\\d+) MiB.*", "$1"));
        try (Lake lake = TickLake.open(store, options.memoryBytes(mebibytes << 20))) {
            work.accept(lake);
        }
    }

    private static Table write(Lake lake, String name) {
        Table table = lake.createTableIfAbsent(name, TableSpec.trades());
        table.append(rows -> {
            for (int tick = -10_000; tick < TICKS + 10_000; tick++) {
                boolean crowded = tick >= 0 && tick < TICKS;
                rows.tick(Market.OPEN.plusMillis(crowded ? 0 : tick), "S" + tick % 300)
                        .set("price", tick)
                        .set("size", 1);
            }
        });
        return table;
    }
}
