package io.ticklake.engine.backtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Compaction;
import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Where bars and coverage meet the edge of a session, a range or a rewrite. */
class BarEdgesTest {
    private static final Instant MONDAY = Instant.parse("2025-03-10T00:00:00Z");

    private final Lake lake = TickLake.open(Stores.memory());
    private final Table trades = lake.createTable("trades", TableSpec.trades());

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void storedBarsOfMixedLengthsKeepTheirOrderThroughCompaction() {
        Table stored = storeBars(1, 5);
        List<List<Object>> before = Ticks.replay(stored.scan());

        assertThat(stored.compact(Compaction.DEFAULTS)).isPresent();

        assertThat(Ticks.replay(stored.scan())).hasSize(12).isEqualTo(before);
    }

    @Test
    void warmingUpAndReplayingFromOneInstantMissesNoStoredBar() {
        Table stored = storeBars(1);
        Instant start = MONDAY.plusSeconds(300);

        assertThat(column(stored.scan().lastBefore(start), "end")).containsExactly(start);
        assertThat(column(stored.scan().from(start), "ts")).startsWith(start);
    }

    @Test
    void aVolumeBeyondInt64IsRefused() {
        trades.append(rows -> {
            rows.tick(MONDAY, "A").set("price", 1.0).set("size", 9);
            rows.tick(MONDAY, "A").set("price", 1.0).set("size", 9);
        });
        Bars huge = Bars.daily().size("size * 1000000000000000000");

        assertThatThrownBy(() -> Ticks.replay(trades.scan().bars(huge)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("does not fit an int64");
    }

    @Test
    void barsOfBarsTakeNoPriceOfTheUsersChoice() {
        Table stored = storeBars(1);

        assertThatThrownBy(() -> stored.scan().bars(Bars.daily().price("close")))
                .hasMessageContaining("These rows are bars");
    }

    @Test
    void hoursMayHaveTheirOwnZoneButNotRunPastTheSession() {
        tickEvery(Duration.ofHours(1), 24);

        assertThat(Ticks.replay(trades.scan()
                        .bars(Bars.daily().hours(Bars.Hours.parse("09:30-16:00@America/New_York")))
                        .select("ts", "ticks")))
                .containsExactly(List.of(Instant.parse("2025-03-10T13:30:00Z"), 6L));
        assertThatThrownBy(() -> Ticks.replay(trades.scan().bars(Bars.daily().hours(Bars.Hours.parse("22:00-06:00")))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("past the end of the session");
    }

    @Test
    void tenthsFillAVolumeBarExactly() {
        trades.addColumn("lots", ColumnType.decimal(18, 8));
        trades.append(rows -> IntStream.range(0, 20)
                .forEach(i -> rows.tick(MONDAY.plusSeconds(i), "A")
                        .set("price", 1.0)
                        .set("size", 1)
                        .set("lots", new BigDecimal("0.1"))));

        assertThat(column(trades.scan().bars(Bars.ofVolume(1).size("lots")), "ticks"))
                .containsExactly(10L, 10L);
    }

    @Test
    void aMidpointTakesNoSideFromTheSessionBefore() {
        trades.addColumn("bid", ColumnType.DOUBLE);
        trades.addColumn("ask", ColumnType.DOUBLE);
        trades.append(rows -> IntStream.range(0, 4)
                .forEach(i -> rows.tick(MONDAY.plus(Duration.ofHours(12L * i)), "A")
                        .set("price", 1.0)
                        .set("size", 1)
                        .set(
                                i % 2 == 0 ? "bid" : "ask",
                                List.of(99, 101, 199, 201).get(i))));

        assertThat(column(trades.scan().bars(Bars.daily().midpoint("bid", "ask")), "open"))
                .containsExactly(100.0, 200.0);
    }

    @Test
    void coverageExpectsTheWholeRangeThatWasAskedFor() {
        tickEvery(Duration.ofDays(1), 2);
        LocalDate monday = LocalDate.of(2025, 3, 10);

        assertThat(trades.scan()
                        .between(monday.minusDays(3), monday.plusDays(3))
                        .coverage(Duration.ZERO)
                        .missingDates())
                .containsEntry("A", List.of(monday.minusDays(3), monday.plusDays(2)));
        assertThat(trades.scan().coverage(Duration.ZERO).missingDates()).isEmpty();
        assertThatThrownBy(() -> trades.scan().between(monday, monday.minusDays(1)))
                .hasMessageContaining("after its end");
    }

    private void tickEvery(Duration step, int ticks) {
        trades.append(rows -> IntStream.range(0, ticks)
                .forEach(i -> rows.tick(MONDAY.plus(step.multipliedBy(i)), "A")
                        .set("price", i)
                        .set("size", 1)));
    }

    private Table storeBars(int... minutes) {
        tickEvery(Duration.ofMinutes(1), 10);
        Table stored = lake.createTable(
                "bars", TableSpec.of(trades.scan().bars(Bars.daily()).schema()));
        for (int length : minutes) {
            Ticks.append(stored, Ticks.replay(trades.scan().bars(Bars.every(Duration.ofMinutes(length)))));
        }
        return stored;
    }

    private static List<Object> column(TickSource source, String name) {
        return Ticks.replay(source.select(name)).stream().map(row -> row.get(0)).toList();
    }
}
