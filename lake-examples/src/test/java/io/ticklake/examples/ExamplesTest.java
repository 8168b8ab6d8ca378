package io.ticklake.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.market.Actions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ta4j.core.BarSeries;

class ExamplesTest {
    @TempDir
    static Path folder;

    private static Lake lake;
    private static Table generated;
    private static Table tiny;

    @BeforeAll
    static void write() {
        lake = TickLake.open(folder);
        generated = lake.createTable("generated", Workload.month().spec());
        Workload.month().sessions(1).appendTo(generated);
        tiny = lake.createTable("tiny", TableSpec.trades());
        double[] prices = {10, 11, 15, 12, 12};
        tiny.append(rows -> IntStream.range(0, prices.length)
                .forEach(i -> rows.tick(Instant.ofEpochSecond(40L * i), "A")
                        .set("price", prices[i])
                        .set("size", 2)));
    }

    @AfterAll
    static void close() {
        lake.close();
    }

    @Test
    void theMovingAverageBuysAt11AndSellsAt12() {
        assertThat(MovingAverage.backtest(tiny.scan(), 1, 3)).isEqualTo(new MovingAverage.Result(1, 2));
    }

    @Test
    void aParallelSweepEqualsItsRunsOneByOne() {
        List<ParameterSweep.Parameters> grid = IntStream.range(1, 7)
                .mapToObj(i -> new ParameterSweep.Parameters(5 * i, 100))
                .toList();

        assertThat(ParameterSweep.sweep(generated.snapshot(), grid))
                .hasSize(6)
                .allSatisfy((each, result) -> assertThat(result)
                        .isEqualTo(MovingAverage.backtest(generated.scan(), each.fast(), each.slow())));
    }

    @Test
    void realisedVarianceSumsSquaredLogReturns() {
        double expected = Stream.of(11 / 10.0, 15 / 11.0, 12 / 15.0)
                .mapToDouble(ratio -> Math.pow(Math.log(ratio), 2))
                .sum();

        assertThat(RealisedVariance.bySymbol(tiny.scan()).get("A")).isCloseTo(expected, within(1e-12));
    }

    @Test
    void ta4jGetsOurBars() {
        BarSeries series = Ta4jStrategy.series(tiny.scan(), "A", Duration.ofMinutes(1));

        assertThat(series.getBarData().stream()
                        .map(bar -> bar.getEndTime().toEpochSecond() + " "
                                + bar.getClosePrice().intValue() + " "
                                + bar.getVolume().intValue()))
                .containsExactly("60 11 4", "120 15 2", "180 12 4");
    }

    @Test
    void aPassiveOrderWaitsForThoseAheadButNotForThoseBehind() {
        Table orders = lake.createTable("orders", Workload.orders().spec());
        // Action, side, size and order. Ours is placed after the third event, behind 300.
        List<String> events = List.of(
                "R N 0 0",
                "A B 200 1",
                "A B 100 2",
                "A B 500 3",
                "C B 100 2",
                "T A 230 0",
                "C B 200 1",
                "C B 30 3",
                "T A 60 0",
                "C B 60 3",
                "T A 10 0");
        orders.append(rows -> IntStream.range(0, events.size()).forEach(second -> {
            String[] event = events.get(second).split(" ");
            rows.tick(Instant.ofEpochSecond(second), "A")
                    .set("action", event[0])
                    .set("side", event[1])
                    .set("price", 9.5)
                    .set("size", Integer.parseInt(event[2]))
                    .set("order_id", Long.parseLong(event[3]));
        }));
        Instant placed = Instant.ofEpochSecond(2);

        assertThat(PassiveOrder.buy(orders.scan().from(placed), 100))
                .contains(new PassiveOrder.Fill(9.5, 300, placed, Instant.ofEpochSecond(10)));
        assertThat(PassiveOrder.buy(orders.scan().from(placed), 101)).isEmpty();
    }

    @Test
    void aSplitStopsAStrategyOutOnlyOnRawPrices() {
        Table trades = lake.createTable("split", TableSpec.trades());
        double[] prices = {640, 672, 96, 100};
        trades.append(rows -> IntStream.range(0, prices.length)
                .forEach(i -> rows.tick(Instant.ofEpochSecond(i), "A")
                        .set("price", prices[i])
                        .set("size", 1)));
        Table actions = lake.createTable("actions", Actions.spec());
        actions.append(rows -> rows.tick(Instant.ofEpochSecond(2), "A").set("split", 7));

        assertThat(AcrossASplit.hold(trades.scan())).isCloseTo(96.0 / 640 - 1, within(1e-12));
        assertThat(AcrossASplit.hold(Actions.of(actions.scan()).adjust(trades.scan())))
                .isCloseTo(700.0 / 640 - 1, within(1e-12))
                .isCloseTo(AcrossASplit.holdWithEvents(trades.scan(), actions.scan()), within(1e-12));
    }

    @Test
    void everyMainRuns(@TempDir Path cache) {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            Stream.<Consumer<String[]>>of(
                            MovingAverage::main, ParameterSweep::main, RealisedVariance::main, Ta4jStrategy::main)
                    .forEach(main -> main.accept(new String[] {folder.toString(), "generated", cache.toString()}));
        } finally {
            System.setOut(original);
        }
        assertThat(printed.toString(UTF_8))
                .contains("profit=", "Parameters[fast=50, slow=400]", "BAGO ", "Replay cache: 6 hits, 1 misses")
                .containsPattern("78 bars, [1-9] round trips");
    }
}
