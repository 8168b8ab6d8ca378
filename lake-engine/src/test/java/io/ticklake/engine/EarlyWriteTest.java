package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A write hands on each large day when the next begins. Nothing of that may show in its outcome. */
class EarlyWriteTest {
    private static final long DAY = 86_400_000_000_000L;
    private static final int DAY_ROWS = 40_000;

    @TempDir
    Path folder;

    private record Tick(long time, String symbol, int arrival) {}

    @ParameterizedTest
    @CsvSource({"0 1 2, 256", "0 1 2 0 3, 256", "0 1 2, 4", "1 2 0 1, 4"})
    void daysInAnyOrderGiveOneFileEachAndKeepTheirArrival(String days, long mebibytes) throws IOException {
        List<Tick> ticks = ticks(Stream.of(days.split(" ")).mapToInt(Integer::parseInt));
        try (Lake lake = TickLake.open(folder, LakeOptions.defaults().memoryBytes(mebibytes << 20))) {
            Table table = lake.createTable("t", TableSpec.trades());
            table.append(rows -> add(ticks, rows));

            assertReplaysInOrder(table, ticks);
            assertThat(table.snapshot().files()).hasSameSizeAs(dataFiles()).hasSize((int)
                    Stream.of(days.split(" ")).distinct().count());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void anyLayoutAndBudgetKeepsTheArrivalOfDaysThatComeBack(int seed) throws IOException {
        Random random = new Random(seed);
        List<Tick> ticks = ticks(random.ints(4, 0, 3).map(day -> day * 20));
        // Days of very different sizes, of which only some are written early.
        ticks.removeIf(tick -> (tick.arrival / DAY_ROWS + seed) % 4 == 0 && tick.arrival % 50 != 0);
        TableSpec spec = TableSpec.trades()
                .partitioning(List.of(Partitioning.DAY, Partitioning.MONTH, Partitioning.DAY_AND_SYMBOL)
                        .get(seed / 2 % 3))
                .fileOptions(FileOptions.DEFAULTS
                        .layout(Layout.values()[seed % 3])
                        .sliceRows(random.nextInt(1000, 60_000))
                        .targetFileBytes(random.nextInt(20_000, 400_000)));
        LakeOptions options =
                LakeOptions.defaults().threads(random.nextInt(1, 4)).memoryBytes(4L << random.nextInt(20, 25));
        try (Lake lake = TickLake.open(folder, options)) {
            Table table = lake.createTable("t", spec);
            table.append(rows -> add(ticks, rows));

            assertReplaysInOrder(table, ticks);
            assertThat(table.snapshot().files()).hasSameSizeAs(dataFiles());
        }
    }

    @Test
    void aBadRowAfterWrittenDaysLeavesNoFile() throws IOException {
        try (Lake lake = TickLake.open(folder, LakeOptions.defaults().threads(1))) {
            Table table = lake.createTable("t", TableSpec.trades());

            assertThatThrownBy(() -> table.append(rows -> {
                        add(ticks(IntStream.range(0, 4)), rows);
                        assertThat(lake.usage().bytesWritten() > 100_000
                                        || Files.isDirectory(folder.resolve("t/date=1970-01-01")))
                                .as("the first day is written already")
                                .isTrue();
                        rows.tick(4 * DAY, "");
                    }))
                    .isInstanceOf(InvalidInputException.class);
            assertThat(dataFiles()).isEmpty();
        }
    }

    private static void assertReplaysInOrder(Table table, List<Tick> ticks) {
        int[] expected = ticks.stream()
                .sorted(Comparator.comparingLong(Tick::time).thenComparing(Tick::symbol))
                .mapToInt(Tick::arrival)
                .toArray();
        IntStream.Builder replayed = IntStream.builder();
        try (TickCursor cursor = table.scan().replay()) {
            for (TickCursor.LongField size = cursor.longField("size"); cursor.next(); ) {
                replayed.add((int) size.get());
            }
        }
        assertThat(Arrays.mismatch(replayed.build().toArray(), expected)).isEqualTo(-1);
    }

    private static List<Tick> ticks(IntStream days) {
        Random random = new Random(5);
        List<Tick> ticks = new ArrayList<>();
        days.forEach(day -> random.longs(DAY_ROWS, 0, 3000)
                .forEach(micros ->
                        ticks.add(new Tick(day * DAY + micros * 1000, "S" + micros * ticks.size() % 7, ticks.size()))));
        return ticks;
    }

    private static void add(List<Tick> ticks, RowAppender rows) {
        ticks.forEach(tick -> rows.tick(Instant.EPOCH.plusNanos(tick.time), tick.symbol)
                .set("price", 1.0)
                .set("size", tick.arrival));
    }

    private List<Path> dataFiles() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .filter(path -> !path.toString().contains("_delta_log"))
                    .toList();
        }
    }
}
