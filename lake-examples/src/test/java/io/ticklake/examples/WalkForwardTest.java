package io.ticklake.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Vacuum;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WalkForwardTest {
    private static final LocalDate FIRST_DAY = LocalDate.parse("2025-03-03");
    private static final ParameterSweep.Parameters FOLLOWS = new ParameterSweep.Parameters(1, 3);
    private static final ParameterSweep.Parameters FADES = new ParameterSweep.Parameters(3, 1);

    @Test
    void choosesByEarlierDaysAloneAndCanBeRepeatedAfterACorrection(@TempDir Path folder) {
        try (Lake lake = TickLake.open(folder)) {
            Table trades = lake.createTable("trades", TableSpec.trades());
            addDay(trades, 0, 10, 11, 12, 13);
            addDay(trades, 1, 10, 12, 8, 12);
            addDay(trades, 2, 10, 9, 14, 14);
            Table runs = lake.createTable("runs", WalkForward.RUNS);
            String tested = Replay.of(trades.scan().where("date = '2025-03-05'"))
                    .fingerprint()
                    .digest();

            WalkForward.study(trades, runs, "first", 1, List.of(FOLLOWS, FADES));
            trades.delete(Filter.parse("price = 14"));
            trades.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
            Commit again = WalkForward.study(trades, runs, "first", 1, List.of(FOLLOWS, FADES));
            WalkForward.study(trades, runs, "second", 1, List.of(FOLLOWS, FADES));

            assertThat(again.rowsSkipped()).isEqualTo(2);
            assertThat(rowsOf(runs.scan().select("symbol", "input_version", "test_day", "fast", "profit")))
                    .containsExactly(
                            "first 3 2025-03-04 1 -4.0",
                            "second 6 2025-03-04 1 -4.0",
                            "first 3 2025-03-05 3 5.0",
                            "second 6 2025-03-05 3 0.0");
            assertThat(rowsOf(runs.scan().symbols("first").select("fingerprint")))
                    .endsWith(tested);
            assertThat(again.metadata()).containsEntry("trainDays", "1");
        }
    }

    @Test
    void itsMainStoresARunForEachDayAfterTheFifth(@TempDir Path folder) {
        try (Lake lake = TickLake.open(folder)) {
            Table trades = lake.createTable("trades", TableSpec.trades());
            IntStream.range(0, 7).forEach(day -> addDay(trades, day, 10, 11));
            WalkForward.main(new String[] {folder.toString(), "trades", "study"});
            assertThat(lake.scan("runs").count()).isEqualTo(2);
        }
    }

    private static void addDay(Table trades, int day, double... prices) {
        Instant start = Session.UTC.start(FIRST_DAY.plusDays(day));
        trades.append(rows -> IntStream.range(0, prices.length)
                .forEach(i -> rows.tick(start.plusSeconds(i), "A")
                        .set("price", prices[i])
                        .set("size", 1)));
    }

    private static List<String> rowsOf(Scan scan) {
        List<String> rows = new ArrayList<>();
        try (TickCursor ticks = scan.replay()) {
            List<TickCursor.ObjectField> fields =
                    scan.schema().names().stream().map(ticks::objectField).toList();
            while (ticks.next()) {
                rows.add(fields.stream()
                        .map(field -> String.valueOf(field.get()))
                        .collect(Collectors.joining(" ")));
            }
        }
        return rows;
    }
}
