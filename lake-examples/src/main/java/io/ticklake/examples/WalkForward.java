package io.ticklake.examples;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Coverage;
import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A walk-forward study: it chooses parameters on some days, tries them on the next, and moves on. Each run becomes a row of a
 * table, with its parameters and the version of the ticks that it read. A tag keeps that version, so any run can be repeated
 * after the ticks have been corrected.
 */
public final class WalkForward {
    /** A run's time is the end of its test day, when its profit is known, and its symbol is the name of the study. */
    public static final TableSpec RUNS = TableSpec.of(Schema.of(
                    Column.required("ts", ColumnType.TIMESTAMP_US),
                    Column.required("symbol", ColumnType.STRING),
                    Column.required("input_version", ColumnType.INT64),
                    Column.required("train_from", ColumnType.DATE),
                    Column.required("test_day", ColumnType.DATE),
                    Column.required("fast", ColumnType.INT32),
                    Column.required("slow", ColumnType.INT32),
                    Column.required("profit", ColumnType.DOUBLE),
                    Column.required("fingerprint", ColumnType.STRING)))
            .partitioning(Partitioning.NONE)
            // To run a study again adds no second row.
            .key(List.of(), OnDuplicate.SKIP);

    private WalkForward() {}

    /** Runs a study and stores its runs in one commit. A name that has been used before means the ticks that it read then. */
    public static Commit study(
            Table trades, Table runs, String name, int trainDays, List<ParameterSweep.Parameters> grid) {
        if (!trades.tags().containsKey(name)) {
            trades.snapshot().tag(name);
        }
        Snapshot input = trades.at(name);
        List<LocalDate> days = input.scan().coverage(Duration.ofDays(1)).days().stream()
                .map(Coverage.Day::date)
                .distinct()
                .sorted()
                .toList();
        try (Transaction transaction = runs.begin()) {
            RowAppender rows = transaction.appender();
            for (int test = trainDays; test < days.size(); test++) {
                LocalDate trainFrom = days.get(test - trainDays);
                LocalDate testDay = days.get(test);
                ParameterSweep.Parameters best = bestOn(input.scan().between(trainFrom, testDay), grid);
                Scan unseen = input.scan().between(testDay, testDay.plusDays(1));
                rows.tick(unseen.session().start(testDay.plusDays(1)), name)
                        .set("input_version", input.version())
                        .set("train_from", trainFrom)
                        .set("test_day", testDay)
                        .set("fast", best.fast())
                        .set("slow", best.slow())
                        .set("profit", profitOn(unseen, best))
                        .set("fingerprint", Replay.of(unseen).fingerprint().digest());
            }
            // What holds for the whole study goes into the commit, where the table's history shows it.
            return transaction
                    .metadata(Map.of(
                            "input", trades.name(), "trainDays", Integer.toString(trainDays), "grid", grid.toString()))
                    .commit();
        }
    }

    private static ParameterSweep.Parameters bestOn(Scan ticks, List<ParameterSweep.Parameters> grid) {
        Map<ParameterSweep.Parameters, Double> profits =
                grid.parallelStream().collect(Collectors.toMap(each -> each, each -> profitOn(ticks, each)));
        return Collections.max(grid, Comparator.comparingDouble(profits::get));
    }

    private static double profitOn(Scan ticks, ParameterSweep.Parameters parameters) {
        return MovingAverage.backtest(ticks, parameters.fast(), parameters.slow())
                .profit();
    }

    /** Takes a lake, a table of trades and a name for the study. It stores the runs in the lake's table {@code runs}. */
    public static void main(String[] args) {
        List<ParameterSweep.Parameters> grid = Stream.of(10, 20, 50)
                .map(fast -> new ParameterSweep.Parameters(fast, 10 * fast))
                .toList();
        try (Lake lake = TickLake.open(args[0])) {
            Commit commit = study(lake.table(args[1]), lake.createTableIfAbsent("runs", RUNS), args[2], 5, grid);
            System.out.println("Stored " + commit.rowsAdded() + " runs in version " + commit.version());
        }
    }
}
