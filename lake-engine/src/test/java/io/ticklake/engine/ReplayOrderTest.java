package io.ticklake.engine;

import static io.ticklake.engine.model.Ticks.nanos;
import static io.ticklake.engine.model.Ticks.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Transaction;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayOrderTest {
    private static final TableSpec SPEC = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.required("seq", ColumnType.INT32),
            Column.required("id", ColumnType.INT64)));
    private static final LakeOptions SMALLEST = LakeOptions.defaults().memoryBytes(4 << 20);
    private static final long MONDAY = Instant.parse("2025-03-10T14:00:00Z").getEpochSecond() * 1_000_000_000L;
    private static final long DAY = 86_400_000_000_000L;

    @TempDir
    Path folder;

    /** 4 MiB make each write spill several times, and each replay take several passes. */
    @ParameterizedTest
    @CsvSource({"SLICED, DAY, false", "BY_SYMBOL, NONE, true", "BY_TIME, MONTH, true", "SLICED, DAY_AND_SYMBOL, false"})
    void tiedTicksKeepOneOrderWhateverTheThreadsAndBudget(Layout layout, Partitioning partitioning, boolean sequenced)
            throws IOException {
        TableSpec plain = SPEC.partitioning(partitioning)
                .fileOptions(FileOptions.DEFAULTS.layout(layout).targetFileBytes(100_000));
        TableSpec spec = sequenced ? plain.sequenceColumn("seq") : plain;
        ObjectStore store = Stores.memory();
        Random random = new Random(7);
        List<List<long[]>> writes = new ArrayList<>();
        try (Lake lake = TickLake.open(store, SMALLEST.tempDir(folder))) {
            Table table = lake.createTable("t", spec);
            for (int write = 0; write < 2; write++) {
                List<long[]> ticks = new ArrayList<>();
                for (int i = 0; i < 110_000; i++) {
                    // Most ticks fall in a burst, which defeats any estimate from page bounds.
                    long time = random.nextInt(5) == 0 ? random.nextLong(2 * DAY) : DAY / 4 + random.nextInt(2000);
                    ticks.add(new long[] {MONDAY + time, random.nextInt(9), random.nextInt(3), write * 1_000_000L + i});
                }
                table.append(rows -> ticks.forEach(tick ->
                        rows.tick(tick[0], "S" + tick[1]).set("seq", tick[2]).set("id", tick[3])));
                writes.add(ticks);
            }
        }
        long[] expected = writes.stream()
                .flatMap(List::stream)
                .sorted(Comparator.<long[]>comparingLong(tick -> tick[0])
                        .thenComparingLong(tick -> sequenced ? tick[2] : 0)
                        .thenComparingLong(tick -> tick[1]))
                .mapToLong(tick -> tick[3])
                .toArray();

        for (LakeOptions options : List.of(SMALLEST.threads(1), SMALLEST.threads(4), LakeOptions.defaults())) {
            try (Lake lake = TickLake.open(store, options)) {
                assertThat(Arrays.mismatch(ids(lake.table("t").scan()), expected))
                        .as("first wrong tick with " + options)
                        .isEqualTo(-1);
            }
        }
        try (Stream<Path> spills = Files.list(folder)) {
            assertThat(spills).isEmpty();
        }
    }

    @Test
    void anotherProcessReplaysTheSameOrder() throws IOException, InterruptedException {
        long[] here;
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable("t", SPEC);
            Random random = new Random(3);
            for (int write = 0; write < 3; write++) {
                table.append(rows -> random.longs(3000)
                        .forEach(id -> rows.tick(MONDAY + (id & 7), "S" + (id >>> 58))
                                .set("seq", 0)
                                .set("id", id)));
            }
            here = ids(table.scan());
            assertThat(ids(table.scan().symbols("S9", "S1", "S30")))
                    .isNotEmpty()
                    .isEqualTo(ids(table.scan().symbols("S30", "S9", "S1")));
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process other = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReplayOrderTest.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();

        assertThat(new String(other.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(String.valueOf(Arrays.hashCode(here)));
        assertThat(other.waitFor()).isZero();
    }

    /** The other process. */
    public static void main(String[] args) {
        try (Lake lake = TickLake.open(args[0], SMALLEST.threads(3))) {
            System.out.println(Arrays.hashCode(ids(lake.table("t").scan())));
        }
    }

    @Test
    void lateRowsCommitAndReplayInTheirPlaceWhileOldVersionsStayAsTheyWere() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", SPEC);
            Ticks.append(table, List.of(tick(2 * DAY, "A", 1), tick(2 * DAY + 9, "A", 2)));
            Ticks.append(table, List.of(tick(9, "A", 3), tick(0, "A", 4)));
            Ticks.append(table, List.of(tick(2 * DAY + 5, "A", 5), tick(DAY, "A", 6), tick(9, "A", 7)));

            assertThat(ids(table.scan())).containsExactly(4, 3, 7, 6, 1, 5, 2);
            assertThat(ids(table.at(2).scan())).containsExactly(4, 3, 1, 2);
            assertThat(ids(table.at(1).scan())).containsExactly(1, 2);
            assertThat(ids(table.at(0).scan())).isEmpty();
        }
    }

    @Test
    void identicalRowsAreDistinctTicksAndWritesOfOneCommitKeepTheirOrder() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", SPEC);
            try (Transaction transaction = table.begin()) {
                for (int write = 0; write < 12; write++) {
                    RowAppender rows = transaction.appender();
                    rows.tick(MONDAY, "A").set("seq", 0).set("id", write);
                    rows.tick(MONDAY, "A").set("seq", 0).set("id", write);
                }
                transaction.commit();
            }
            assertThat(ids(table.scan()))
                    .isEqualTo(LongStream.range(0, 24).map(i -> i / 2).toArray());
        }
    }

    @Test
    void rowsThatTieNeverStraddleTwoFilesOfOneWrite() {
        for (Layout layout : Layout.values()) {
            try (Lake lake = TickLake.open(Stores.memory())) {
                Table table = lake.createTable(
                        "t",
                        SPEC.fileOptions(
                                FileOptions.DEFAULTS.layout(layout).sliceRows(4).targetFileBytes(1)));
                Ticks.append(
                        table,
                        LongStream.range(0, 50)
                                .mapToObj(id -> tick(id / 10, "A", id))
                                .toList());

                assertThat(table.snapshot().files())
                        .hasSizeGreaterThan(2)
                        .allSatisfy(file -> assertThat(file.rows() % 10).isZero());
                assertThat(ids(table.scan())).isEqualTo(LongStream.range(0, 50).toArray());
            }
        }
    }

    @Test
    void symbolIdsCountUpByFirstAppearance() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", SPEC);
            Ticks.append(
                    table,
                    List.of(
                            tick(0, "Z", 0),
                            tick(1, "M", 0),
                            tick(2, "Z", 0),
                            tick(DAY, "A", 0),
                            tick(DAY + 1, "M", 0)));
            List<String> seen = new ArrayList<>();
            try (TickCursor ticks = table.scan().replay()) {
                while (ticks.next()) {
                    seen.add(ticks.symbol() + ticks.symbolId() + "/" + ticks.symbolCount());
                }
                assertThat(ticks.next()).isFalse();
            }
            assertThat(seen).containsExactly("Z0/1", "M1/2", "Z0/2", "A2/3", "M1/3");
        }
    }

    @Test
    void aCursorShowsNoValueBeforeItsFirstTickOrAfterItsLast() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", SPEC);
            Ticks.append(table, List.of(tick(0, "A", 7)));
            try (TickCursor ticks = table.scan().replay()) {
                TickCursor.LongField id = ticks.longField("id");
                List<ThrowingCallable> reads = List.of(
                        id::get,
                        id::isNull,
                        ticks::symbol,
                        () -> ticks.doubleField("id").get());
                reads.forEach(read -> assertThatIllegalStateException().isThrownBy(read));
                assertThat(ticks.next()).isTrue();
                assertThat(id.get()).isEqualTo(7);
                assertThat(ticks.next()).isFalse();
                reads.forEach(read -> assertThatIllegalStateException().isThrownBy(read));
            }
        }
    }

    private static List<Object> tick(long offset, String symbol, long id) {
        return row(nanos(MONDAY + offset), symbol, 0L, id);
    }

    private static long[] ids(Scan scan) {
        LongStream.Builder ids = LongStream.builder();
        try (TickCursor ticks = scan.replay()) {
            TickCursor.LongField id = ticks.longField("id");
            while (ticks.next()) {
                ids.add(id.get());
            }
        }
        return ids.build().toArray();
    }
}
