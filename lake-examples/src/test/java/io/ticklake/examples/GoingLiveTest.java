package io.ticklake.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Follow;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoingLiveTest {
    @Test
    void theLiveRunGivesTheBacktestsSignalsAndThenNewOnes(@TempDir Path folder) {
        try (Lake lake = TickLake.open(folder)) {
            Table trades = lake.createTable("trades", TableSpec.trades());
            add(trades, 10, 10);
            add(trades, 70, 11);
            Replay replay = GoingLive.barsAndTrades(trades.scan());
            add(trades, 130, 12);

            assertThat(prices(replay.open())).containsExactly(11.0);
            assertThat(prices(replay.follow(Follow.lateness(Duration.ZERO).idle(Duration.ZERO))))
                    .containsExactly(11.0, 12.0);
        }
    }

    private static void add(Table trades, long second, double price) {
        trades.append(rows -> rows.tick(Instant.ofEpochSecond(second), "A")
                .set("price", price)
                .set("size", 1));
    }

    private static List<Double> prices(TickCursor cursor) {
        List<Double> prices = new ArrayList<>();
        try (cursor) {
            GoingLive.breakouts(cursor, signal -> prices.add(signal.price()));
        }
        return prices;
    }
}
