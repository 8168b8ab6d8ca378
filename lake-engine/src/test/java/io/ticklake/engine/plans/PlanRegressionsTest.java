package io.ticklake.engine.plans;

import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cases that random plans reach too seldom for a default run. */
class PlanRegressionsTest {
    @TempDir
    Path folder;

    @Test
    void gapsAreFilledWhenARangeCutsAWeekOutsideItsHours() {
        try (Lake lake = TickLake.open(folder)) {
            TickSource weeks = trades(lake)
                    .from(at("04T01:00"))
                    .bars(Bars.weekly().hours("09:00-17:00").fillGaps());
            assertThat(Ticks.scan(weeks.select("ts", "ticks"))).containsExactly(row(at("04T01:00"), 2L));
        }
    }

    @Test
    void aFilterThatLooksBackCutsBarsToo() {
        try (Lake lake = TickLake.open(folder)) {
            TickSource days = trades(lake)
                    .where("fill(price) > 0 and ts < '2025-03-04T10:30:00Z'")
                    .bars(Bars.daily());
            assertThat(Ticks.scan(days.select("end", "ticks"))).containsExactly(row(at("04T10:30"), 1L));
        }
    }

    @Test
    void aRangeCutsTheBarsOfAMatrix() {
        try (Lake lake = TickLake.open(folder)) {
            TickSource days = trades(lake)
                    .until(at("04T10:30"))
                    .wide("price")
                    .bars(Bars.daily().price("A"));
            assertThat(Ticks.scan(days.select("end"))).containsExactly(row(at("04T10:30")));
        }
    }

    @Test
    void aMergeKeepsASeriesThatIsNotSelected() {
        try (Lake lake = TickLake.open(folder)) {
            TickSource merged =
                    Replay.of(trades(lake).by("venue").select("price")).asRows();
            assertThat(merged.schema().names()).containsExactly("ts", "source", "symbol", "price");
            assertThat(Ticks.scan(merged.bars(Bars.daily()).select("venue"))).containsExactly(row("X"), row("Y"));
        }
    }

    private static Scan trades(Lake lake) {
        Table table = lake.createTable("trades", TableSpec.trades());
        Ticks.append(
                table,
                List.of(row(at("04T10:00"), "A", 1.0, 1L, null, "X"), row(at("04T11:00"), "A", 2.0, 1L, null, "Y")));
        return table.scan();
    }

    private static Instant at(String dayAndTime) {
        return Instant.parse("2025-03-" + dayAndTime + ":00Z");
    }
}
