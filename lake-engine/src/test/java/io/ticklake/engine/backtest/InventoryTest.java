package io.ticklake.engine.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Coverage;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InventoryTest {
    private static final LocalDate MONDAY = LocalDate.parse("2025-03-10");

    private final Lake lake = TickLake.open(Stores.memory());
    private final Table table = lake.createTable("t", TableSpec.trades());

    /** A trades on Monday, Tuesday, Thursday and the next Monday; B only on Tuesday. */
    @BeforeEach
    void fill() {
        table.append(rows -> {
            Stream.of(0, 1, 3, 7)
                    .forEach(day -> Stream.of(0, 10, 400, 410, 1000)
                            .forEach(second -> rows.tick(at(day, second), "A")
                                    .set("price", 1)
                                    .set("size", 1)));
            rows.tick(at(1, 5), "B").set("price", 1).set("size", 1);
        });
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void symbolsAreThoseOfTheRange() {
        assertThat(table.scan().distinctSymbols()).containsExactly("A", "B");
        assertThat(table.scan().from(at(1, 6)).distinctSymbols()).containsExactly("A");
    }

    @Test
    void coverageGivesRowsTimesGapsAndMissingDays() {
        Coverage coverage = table.scan().coverage(Duration.ofMinutes(5));

        assertThat(coverage.days())
                .hasSize(5)
                .startsWith(
                        new Coverage.Day("A", MONDAY, 5, at(0, 0), at(0, 1000), Duration.ofSeconds(590), at(0, 410), 2))
                .endsWith(new Coverage.Day("B", MONDAY.plusDays(1), 1, at(1, 5), at(1, 5), Duration.ZERO, at(1, 5), 0));
        assertThat(coverage.missingDates())
                .isEqualTo(Map.of(
                        "A",
                        Stream.of(2, 4).map(MONDAY::plusDays).toList(),
                        "B",
                        Stream.of(0, 2, 3, 4, 7).map(MONDAY::plusDays).toList()));
    }

    @Test
    void aSymbolThatGivesNoTickIsReportedByEveryRead() {
        List<Consumer<Scan>> reads = List.of(
                Ticks::scan,
                Ticks::replay,
                scan -> Ticks.scan(scan.bars(Bars.daily())),
                scan -> Ticks.scan(scan.lastBefore(at(9, 0))),
                scan -> scan.coverage(Duration.ZERO));
        for (Consumer<Scan> read : reads) {
            List<List<String>> reports = new ArrayList<>();
            Scan scan = table.scan().select("price").onMissingSymbols(reports::add);
            Stream.of(
                            scan.symbols("A", "AA", "B"),
                            scan.where("symbol = 'Z'"),
                            scan.symbols("B"),
                            scan.where("symbol > 'Z'"))
                    .forEach(read);

            assertThat(reports).containsExactly(List.of("AA"), List.of("Z"));
        }
    }

    @Test
    void explainReportsTheSymbolsThatStatisticsRuleOut() {
        List<List<String>> reports = new ArrayList<>();
        Scan scan = table.scan().onMissingSymbols(reports::add);

        scan.symbols("A", "B").explain();
        scan.symbols("A", "a").explain();
        scan.symbols("Z").inTimeOrder().explain();

        assertThat(reports).containsExactly(List.of("a"), List.of("Z"));
    }

    @Test
    void anAsOfJoinReportsTheSymbolsWithoutAQuote() {
        List<List<String>> reports = new ArrayList<>();
        Scan trades = table.scan().symbols("A", "B").from(at(1, 0));
        Scan quotes = table.scan().onMissingSymbols(reports::add);

        Ticks.replay(trades.asOf(quotes, AsOf.inclusive()));
        Ticks.replay(trades.asOf(quotes.until(at(1, 0)), AsOf.inclusive()));

        assertThat(reports).containsExactly(List.of("B"));
    }

    private static Instant at(int day, int second) {
        return Feeds.START.plusSeconds(day * 86_400L + second);
    }
}
