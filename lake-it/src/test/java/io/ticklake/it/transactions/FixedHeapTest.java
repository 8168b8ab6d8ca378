package io.ticklake.it.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.table.EngineLake;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.Key;
import io.ticklake.it.Programs;
import io.ticklake.store.Stores;
import io.ticklake.txlog.internal.Change;
import io.ticklake.txlog.internal.LogState;
import io.ticklake.txlog.internal.TableLog;
import io.ticklake.txlog.internal.TableLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Maintenance in JVMs whose heap is far too small for it to be done naively. */
@EnabledIfSystemProperty(
        named = "ticklake.slow",
        matches = "true",
        disabledReason = "takes a minute; run with -Dticklake.slow")
class FixedHeapTest {
    @TempDir
    Path root;

    /** Ingests ten times its memory budget from Arrow over 5,000 symbols, then compacts it. */
    public static final class Compacting {
        private static final int BUDGET_BYTES = 8 << 20;
        private static final int ROW_BYTES = 25;
        private static final int WRITES = 4;

        public static void main(String[] arguments) throws IOException {
            Path root = Path.of(arguments[0]);
            try (Lake lake = TickLake.open(
                            root,
                            LakeOptions.defaults().memoryBytes(BUDGET_BYTES).tempDir(root));
                    BufferAllocator allocator = new RootAllocator(BUDGET_BYTES)) {
                Table source = lake.createTable("source", TableSpec.trades());
                Table table = lake.createTable("t", TableSpec.trades());
                List<String> symbols =
                        IntStream.range(0, 5000).mapToObj(i -> "S" + i).toList();
                SplittableRandom random = new SplittableRandom(1);
                source.append(rows -> {
                    for (int row = 0; row <= 10 * BUDGET_BYTES / ROW_BYTES / WRITES; row++) {
                        rows.tick(Instant.ofEpochSecond(random.nextLong(80_000)), symbols.get(random.nextInt(5000)))
                                .set("price", row)
                                .set("size", 1 + row % 50);
                    }
                });
                for (int write = 0; write < WRITES; write++) {
                    try (ArrowReader rows = source.scan().toArrow(allocator)) {
                        table.append(rows);
                    }
                }
                long before = hash(table);
                assertThat(table.compact().orElseThrow().filesAdded()).isEqualTo(1);
                assertThat(hash(table)).isEqualTo(before);
                assertThat(table.scan().count() * ROW_BYTES).isGreaterThan(10L * BUDGET_BYTES);
                assertThat(allocator.getAllocatedMemory()).isZero();
                assertThat(((EngineLake) lake).resources().memory().usedBytes()).isZero();
            }
        }

        private static long hash(Table table) {
            long hash = 0;
            try (TickCursor ticks = table.scan().select("price").replay()) {
                TickCursor.DoubleField price = ticks.doubleField("price");
                while (ticks.next()) {
                    hash = ((hash * 31 + ticks.timeNanos()) * 31
                                            + ticks.symbol().hashCode())
                                    * 31
                            + (long) price.get();
                }
            }
            return hash;
        }
    }

    /** Commits 100,000 files that exist only in the log, which checkpoints them; then opens, plans and checkpoints again. */
    public static final class ManyFiles {
        private static final int FILES = 100_000;
        private static final long MICROS_PER_DAY = 86_400_000_000L;

        public static void main(String[] arguments) throws IOException {
            Path root = Path.of(arguments[0]);
            TableLog log = new TableLogs(Stores.local(root), Clock.systemUTC(), new Meter(), Runnable::run)
                    .create("t", TableSpec.trades().partitioning(Partitioning.DAY_AND_SYMBOL));
            for (int first = 0; first < FILES; first += FILES / 10) {
                LogState base = log.known();
                List<FileEntry> files = IntStream.range(first, first + FILES / 10)
                        .mapToObj(ManyFiles::file)
                        .toList();
                log.commit(new Change(base, Instant.now(), base).add(files, base.spec()));
            }
            log = null;

            try (Lake lake = TickLake.open(root)) {
                Table table = lake.table("t");
                assertThat(lake.usage().gets() + lake.usage().lists()).isLessThanOrEqualTo(4);
                assertThat(table.scan().count()).isEqualTo(FILES * 1000L);
                assertThat(table.scan()
                                .symbols("S7")
                                .where("date < '1970-01-31'")
                                .count())
                        .isEqualTo(30_000);
                assertThat(table.compact()).isEmpty();
                // Without the hint's size, the next checkpoint is due at once, and not hundreds of commits later.
                Files.delete(root.resolve("t/_delta_log/_last_checkpoint"));
                for (int day = 1; day <= 10; day++) {
                    table.delete(Filter.equal("date", LocalDate.ofEpochDay(day)));
                }
                assertThat(root.resolve("t/_delta_log/00000000000000000020.checkpoint.parquet"))
                        .exists();
                assertThat(table.snapshot().files()).hasSize(FILES - 10_000);
            }
        }

        private static FileEntry file(int index) {
            int day = index / 1000;
            String date = LocalDate.ofEpochDay(day).toString();
            String symbol = "S" + index % 1000;
            Map<String, ColumnStats> stats = Map.of(
                    "ts", between(Key.of(day * MICROS_PER_DAY + index), Key.of((day + 1) * MICROS_PER_DAY - index - 1)),
                    "symbol", between(Key.of(symbol.getBytes(UTF_8)), Key.of(symbol.getBytes(UTF_8))),
                    "price", between(Key.ofDouble(index / 100.0), Key.ofDouble(index)),
                    "size", between(Key.of(1), Key.of(index + 1)),
                    "side", between(Key.of(-1), Key.of(1)),
                    "venue", between(Key.of("ARCX".getBytes(UTF_8)), Key.of("XNYS".getBytes(UTF_8))));
            return new FileEntry(
                    "date=" + date + "/symbol=" + symbol + "/" + DataFileNames.newName(),
                    9000,
                    System.currentTimeMillis(),
                    Map.of("date", date, "symbol", symbol),
                    1000,
                    stats,
                    Arrival.pending(0),
                    Layout.SLICED,
                    900);
        }

        private static ColumnStats between(Key min, Key max) {
            return new ColumnStats(min, max, 0, false);
        }
    }

    @Test
    void tenTimesTheBudgetIsIngestedAndCompacted() throws Exception {
        Programs.run(Jvm.command("48m", Compacting.class, root));
    }

    @Test
    void aTableOfAHundredThousandFilesOpensPlansAndCheckpointsInHalfAGigabyte() throws Exception {
        Programs.run(Jvm.command("512m", ManyFiles.class, root));
    }
}
