package io.ticklake.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What is read grows with the data, however many files or runs overlap in time. */
class ReadGrowthTest {
    private static final LakeOptions SMALLEST = LakeOptions.defaults().memoryBytes(4 << 20);

    private final ObjectStore store = Stores.memory();

    static Stream<Arguments> backfills() {
        return Market.FULL_SIZE
                ? Stream.of(Arguments.of(200, 15_000, 32), Arguments.of(2000, 1500, 32), Arguments.of(2000, 1500, 256))
                : Stream.of(Arguments.of(200, 1000, 4));
    }

    @ParameterizedTest
    @MethodSource("backfills")
    void withOneCommitASymbolAReplayOrACompactionReadsAtMostFourTimesTheTable(int symbols, int ticks, long mebibytes) {
        long expected;
        try (Lake lake = TickLake.open(store)) {
            expected = Market.hash(Market.table(lake, "whole", symbols, ticks).scan());
            Table table = lake.createTable("t", TableSpec.trades());
            IntStream.range(0, symbols).forEach(symbol -> table.append(rows -> Market.addSymbol(rows, symbol, ticks)));
        }
        try (Lake lake = TickLake.open(store, SMALLEST.memoryBytes(mebibytes << 20))) {
            Table table = lake.table("t");
            long limit = 4 * Market.bytesOf(table);
            Market.hash(table.scan().limit(3));
            assertThat(Market.resourcesOf(lake).spillMeter().usage().bytesRead())
                    .isZero();

            long before = Market.bytesRead(lake);
            assertThat(Market.hash(table.scan())).isEqualTo(expected);
            assertThat(Market.bytesRead(lake) - before).as("replay").isLessThan(limit);

            before = Market.bytesRead(lake);
            assertThat(table.compact()).isPresent();
            assertThat(Market.bytesRead(lake) - before).as("compaction").isLessThan(limit);
            assertThat(Market.hash(table.scan())).isEqualTo(expected);
            assertThat(Market.resourcesOf(lake).memory().usedBytes()).isZero();
        }
    }

    /** A row takes 33 bytes in memory. */
    @Test
    void aWriteInSymbolOrderOfManyTimesTheBudgetReadsAtMostFourTimesTheTable() {
        int symbols = 200;
        int ticks = (Market.FULL_SIZE ? 50 : 10) * (4 << 20) / 33 / symbols;
        try (Lake lake = TickLake.open(store, SMALLEST)) {
            Table table = Market.table(lake, "t", symbols, ticks);

            assertThat(Market.bytesRead(lake)).isBetween(Market.bytesOf(table) / 2, 4 * Market.bytesOf(table));
            assertThat(table.scan().count()).isEqualTo((long) symbols * ticks);
        }
    }

    /** Each of the days is merged on disk on its own, and every tick ties with others of its symbol in other commits. */
    @ParameterizedTest
    @CsvSource({"1, false, true", "3, true, true", "2, false, false"})
    void ticksThatTieKeepTheirOrderOfArrival(int threads, boolean bucket, boolean canSpill, @TempDir Path folder)
            throws IOException {
        List<long[]> expected = new ArrayList<>();
        Random random = new Random(threads);
        try (Lake lake = TickLake.open(store)) {
            Table table = lake.createTable("t", TableSpec.trades());
            for (int commit = 0; commit < 40; commit++) {
                table.append(rows -> {
                    for (int row = 0; row < 6000; row++) {
                        long[] tick = {86_400L * (row % 2) + random.nextInt(500), random.nextInt(3), expected.size()};
                        rows.tick(Market.OPEN.plusSeconds(tick[0]), "S" + tick[1])
                                .set("price", tick[2])
                                .set("size", 1);
                        expected.add(tick);
                    }
                });
            }
        }
        expected.sort(Comparator.<long[]>comparingLong(tick -> tick[0]).thenComparingLong(tick -> tick[1]));
        LakeOptions options =
                SMALLEST.threads(threads).tempDir(canSpill ? folder : Files.createFile(folder.resolve("file")));

        try (Lake lake = TickLake.open(bucket ? Stores.withLatency(store, Duration.ZERO) : store, options);
                TickCursor ticks = lake.table("t").scan().replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            int seen = 0;
            while (ticks.next() && price.get() == expected.get(seen)[2]) {
                seen++;
            }
            assertThat(seen).isEqualTo(expected.size());
            assertThat(Market.resourcesOf(lake).spillMeter().usage().bytesRead() > 0)
                    .isEqualTo(canSpill);
        }
    }
}
