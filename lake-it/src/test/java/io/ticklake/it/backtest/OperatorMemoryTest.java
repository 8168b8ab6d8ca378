package io.ticklake.it.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.importer.Workload;
import io.ticklake.it.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every operator, and chains of them, with default options in JVMs with small heaps. Each prints its rows, or that it was refused. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class OperatorMemoryTest {
    private static final Instant START = Instant.parse("2025-03-03T14:30:00Z");
    private static final Bars MINUTES = Bars.every(Duration.ofMinutes(1));

    @TempDir
    Path folder;

    /** The queries, over a table of trades. */
    enum Work {
        FILTER(trades -> trades.where("price * size > 1000").inTimeOrder()),
        LOOK_BACK(trades -> trades.with("change", "ln(price / prev(price))")),
        DAILY_BARS(trades -> trades.bars(Bars.daily())),
        BARS_BY_VENUE(trades -> trades.bars(MINUTES.by("venue").last("side"))),
        BARS_OF_TICKS(trades -> trades.bars(Bars.ofTicks(10))),
        JOIN(trades -> trades.asOf(trades, AsOf.strictlyBefore())),
        FORWARD_JOIN(trades -> trades.select("price")
                .asOf(trades.select("price"), AsOf.strictlyBefore().forward().by("venue"))),
        LAST(trades -> trades.lastBefore(Instant.MAX)),
        CONSOLIDATE(trades ->
                trades.with("bid", "price").with("ask", "price + 0.01").consolidate("venue", Duration.ofSeconds(5))),
        WIDE(trades -> trades.bars(MINUTES.hours("09:30-16:00").fillGaps()).wide("close")),
        MERGE(trades -> Replay.of(trades, trades.bars(MINUTES)).asRows()),
        CHAIN(trades -> trades.asOf(trades.bars(MINUTES).select("close"), AsOf.inclusive())
                .with("move", "abs(price - prev(close))")
                .bars(MINUTES.max("move"))
                .bars(Bars.weekly().max("max_move")));

        private final Function<Scan, TickSource> query;

        Work(Function<Scan, TickSource> query) {
            this.query = query;
        }
    }

    /** Without {@code -Dticklake.fullSize}, the quarter is cut to three sessions, each of which needs as much memory. */
    @Test
    void theQuarterNeeds100Megabytes() throws IOException, InterruptedException {
        assertAllFinish(
                Boolean.getBoolean("ticklake.fullSize")
                        ? Workload.quarter()
                        : Workload.quarter().sessions(3),
                "-Xmx100m");
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.fullSize", matches = "true")
    void theHeavyDayNeeds512Megabytes() throws IOException, InterruptedException {
        assertAllFinish(Workload.heavyDay(), "-Xmx512m");
    }

    @ParameterizedTest
    @CsvSource({"200000, 1, -Xmx128m", "1000000, 1, -Xmx256m", "400, 5000, -Xmx128m"})
    void stateForTooManySeriesOrDaysIsRefusedByNameAndNeverFillsTheHeap(int symbols, int days, String heap)
            throws IOException, InterruptedException {
        try (Lake lake = TickLake.open(folder)) {
            lake.createTable("t", TableSpec.trades().partitioning(Partitioning.NONE))
                    .append(rows -> {
                        for (long tick = 0; tick < (long) symbols * days; tick++) {
                            rows.tick(
                                            START.plus(Duration.ofDays(tick / symbols))
                                                    .plusMillis(tick % symbols),
                                            "S" + tick % symbols)
                                    .set("price", 1.0)
                                    .set("size", 1);
                        }
                    });
        }

        Map<String, String> printed = run(heap, "JOIN", "LAST", "DAILY_BARS", "LOOK_BACK", "COVERAGE");

        Map.of(
                        "JOIN",
                        symbols * days,
                        "LAST",
                        symbols,
                        "DAILY_BARS",
                        symbols * days,
                        "LOOK_BACK",
                        symbols * days,
                        "COVERAGE",
                        symbols * days)
                .forEach((work, rows) -> assertThat(printed.get(work))
                        .as(work)
                        .matches(rows + "|refused: .* outgrew the memory budget at \\d+ series.*--memory.*"));
    }

    private void assertAllFinish(Workload workload, String heap) throws IOException, InterruptedException {
        long rows;
        try (Lake lake = TickLake.open(folder)) {
            rows = workload.appendTo(lake.createTable("t", workload.spec())).rowsAdded();
        }

        Map<String, String> printed = run(
                heap,
                Stream.concat(Stream.of(Work.values()).map(Work::name), Stream.of("COVERAGE"))
                        .toArray(String[]::new));

        assertThat(printed)
                .hasSize(Work.values().length + 1)
                .allSatisfy((work, result) -> assertThat(result).as(work).matches("[1-9]\\d*"));
        assertThat(Stream.of(Work.LOOK_BACK, Work.JOIN, Work.FORWARD_JOIN, Work.CONSOLIDATE)
                        .map(work -> printed.get(work.name())))
                .containsOnly(Long.toString(rows));
    }

    private Map<String, String> run(String heap, String... works) throws IOException, InterruptedException {
        ProcessBuilder java = Programs.java(
                heap,
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Queries.class.getName(),
                folder.toString());
        java.command().addAll(List.of(works));
        Map<String, String> printed = Programs.run(java)
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        System.out.println(heap + ": " + printed);
        return printed;
    }

    static final class Queries {
        public static void main(String[] args) {
            try (Lake lake = TickLake.open(args[0])) {
                Stream.of(args)
                        .skip(1)
                        .forEach(work -> System.out.println(
                                work + "=" + outcome(work, lake.table("t").scan())));
            }
        }

        private static String outcome(String work, Scan trades) {
            try {
                return Long.toString(
                        work.equals("COVERAGE")
                                ? trades.coverage(Duration.ofMinutes(5)).days().size()
                                : Replay.of(Work.valueOf(work)
                                                .query
                                                .apply(trades)
                                                .allowLookAhead())
                                        .run(row -> {}));
            } catch (MemoryBudgetException e) {
                return "refused: " + e.getMessage();
            }
        }
    }
}
