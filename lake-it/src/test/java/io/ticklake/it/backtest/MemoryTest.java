package io.ticklake.it.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Compaction;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.examples.RealisedVariance;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Workload;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Programs;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large workloads in JVMs with small heaps. Each program prints its results, and last its peak resident memory in KiB. */
class MemoryTest {
    @TempDir
    Path folder;

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void theQuarterReplaysAndGivesBarsAndVariancesIn100Megabytes() throws IOException, InterruptedException {
        long rows;
        try (Lake lake = TickLake.open(folder)) {
            rows = Workload.quarter()
                    .appendTo(lake.createTable("t", Workload.quarter().spec()))
                    .rowsAdded();
        }
        List<String> printed = run("-Xmx100m", Quarter.class, folder.toString());

        assertThat(printed.subList(0, 2)).containsExactly("replayed " + rows, "12000 bars of " + rows);
        assertThat(printed.get(2)).matches("4\\d{6} bars of " + rows);
        assertThat(printed.get(3)).isEqualTo("200 variances");
        assertThat(printed.get(4)).matches("\\d+ cursors, then .*fewer open at once.*");
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void filesFetchedAheadOfAMergedReplayStayWithinTheBudget() throws IOException, InterruptedException {
        int days = 70;
        int ticksPerDay = 6_000;
        Random random = new Random(1);
        try (Lake lake = TickLake.open(folder)) {
            for (int source = 0; source < DistantSources.COUNT; source++) {
                lake.createTable("t" + source, TableSpec.trades()).append(rows -> {
                    for (int tick = 0; tick < days * ticksPerDay; tick++) {
                        rows.tick(
                                        Instant.EPOCH.plus(Duration.ofDays(1)
                                                .dividedBy(ticksPerDay)
                                                .multipliedBy(tick)),
                                        "A")
                                .set("price", random.nextDouble())
                                .set("size", 1);
                    }
                });
            }
        }
        assertThat(run("-Xmx32m", DistantSources.class, folder.toString()))
                .containsExactly("replayed " + DistantSources.COUNT * days * ticksPerDay);
    }

    @ParameterizedTest
    @ValueSource(strings = {"by-time", "by-symbol"})
    @EnabledIfSystemProperty(named = "ticklake.fullSize", matches = "true")
    void theHeavyDayImportsCompactsAndReplaysIn512Megabytes(String inputOrder)
            throws IOException, InterruptedException, SQLException {
        Path input = folder.resolve("input.parquet");
        String expected;
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect();
                Statement sql = duck.createStatement()) {
            Table original =
                    lake.createTable("original", Workload.heavyDay().spec().layout(Layout.BY_TIME));
            Workload.heavyDay().appendTo(original);
            expected = Replay.of(original.scan().select("ts", "symbol"))
                    .fingerprint()
                    .toString();
            sql.execute(
                    "COPY (SELECT * REPLACE (make_timestamp_ns(ts) AS ts) FROM " + DuckDb.filesOf(original.snapshot())
                            + (inputOrder.equals("by-symbol") ? " ORDER BY symbol, ts" : "") + ") TO '" + input + "'");
        }
        List<String> printed = run("-Xmx512m", HeavyDay.class, folder.toString(), input.toString());

        assertThat(printed.subList(0, 3)).containsExactly(expected, "compacted true", expected);
        assertThat(Long.parseLong(printed.get(3))).isLessThan(1_000_000);
    }

    private static List<String> run(String heap, Class<?> program, String... args)
            throws IOException, InterruptedException {
        ProcessBuilder java = Programs.java(
                heap, "-XX:+ExitOnOutOfMemoryError", "-cp", System.getProperty("java.class.path"), program.getName());
        java.command().addAll(List.of(args));
        List<String> printed = Programs.run(java).lines().toList();
        System.out.println(program.getSimpleName() + ": " + printed);
        return printed;
    }

    static final class Quarter {
        public static void main(String[] args) throws IOException {
            try (Lake lake = TickLake.open(args[0], LakeOptions.defaults().memoryBytes(64 << 20))) {
                Scan scan = lake.table("t").scan();
                System.out.println("replayed " + Replay.of(scan).run(tick -> {}));
                for (Bars bars : List.of(Bars.daily(), Bars.every(Duration.ofMinutes(1)))) {
                    long count = 0;
                    long ticks = 0;
                    try (TickCursor cursor = scan.bars(bars).replay()) {
                        for (TickCursor.LongField field = cursor.longField("ticks"); cursor.next(); count++) {
                            ticks += field.get();
                        }
                    }
                    System.out.println(count + " bars of " + ticks);
                }
                System.out.println(RealisedVariance.bySymbol(scan).size() + " variances");
                openCursorsUntilRefused(scan);
            }
            printPeakMemory();
        }
    }

    private static void openCursorsUntilRefused(Scan scan) {
        List<TickCursor> cursors = new ArrayList<>();
        try {
            do {
                cursors.add(scan.replay());
            } while (cursors.get(cursors.size() - 1).next());
        } catch (MemoryBudgetException e) {
            System.out.println(cursors.size() + " cursors, then " + e.getMessage());
        }
    }

    /** Reads as from a bucket, where each file is small enough to be fetched whole. */
    static final class DistantSources {
        static final int COUNT = 8;

        public static void main(String[] args) {
            ObjectStore distant = Stores.withLatency(Stores.local(Path.of(args[0])), Duration.ofMillis(1));
            try (Lake lake = TickLake.open(distant, LakeOptions.defaults().memoryBytes(16 << 20))) {
                List<Scan> scans = IntStream.range(0, COUNT)
                        .mapToObj(source -> lake.table("t" + source).scan())
                        .toList();
                System.out.println("replayed " + Replay.of(scans).run(tick -> {}));
            }
        }
    }

    static final class HeavyDay {
        public static void main(String[] args) throws IOException {
            try (Lake lake = TickLake.open(args[0])) {
                Importer.into(lake, "imported")
                        .session(Workload.heavyDay().spec().session())
                        .load(args[1]);
                Table table = lake.table("imported");
                System.out.println(
                        Replay.of(table.scan().select("ts", "symbol")).fingerprint());
                System.out.println("compacted "
                        + table.compact(Compaction.DEFAULTS.layout(Layout.BY_TIME))
                                .isPresent());
                System.out.println(
                        Replay.of(table.scan().select("ts", "symbol")).fingerprint());
            }
            printPeakMemory();
        }
    }

    /** Only Linux says; elsewhere this prints 0. */
    private static void printPeakMemory() throws IOException {
        Path status = Path.of("/proc/self/status");
        List<String> lines = Files.exists(status) ? Files.readAllLines(status) : List.of();
        System.out.println(lines.stream()
                .filter(line -> line.startsWith("VmHWM"))
                .map(line -> line.replaceAll("\\D", ""))
                .findFirst()
                .orElse("0"));
    }
}
