package io.ticklake.it.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.LiveWriter;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.engine.TickLake;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.it.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A live writer in a JVM of its own, which ends in every way that a process can. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecorderProcessTest {
    /** Every fifth falls while the last run's ticks are recovered, and the other 200 while the writer records. */
    private static final int KILLS = 250;

    private static final int TABLES = 2;
    private static final int TICKS_PER_WRITE = 10;
    private static final int IDS_PER_RUN = 10_000_000;
    private static final Instant OPEN = Instant.parse("2025-03-14T13:30:00Z");

    @TempDir
    Path root;

    /** Ticks that tie within a run, and whose sizes count up. */
    private static Consumer<RowAppender> ticks(int first, int count) {
        return rows -> IntStream.range(first, first + count)
                .forEach(id -> rows.tick(OPEN.plusSeconds(id / IDS_PER_RUN), "BAGO")
                        .set("price", 1.5)
                        .set("size", id));
    }

    /** Records until it is stopped, and prints how many ticks have been accepted after each write. It closes nothing. */
    public static final class Recorder {
        public static void main(String[] arguments) throws InterruptedException {
            Table table = TickLake.open(Path.of(arguments[0])).table(arguments[1]);
            int first = Integer.parseInt(arguments[2]);
            System.out.println(0);
            LiveWriter writer =
                    table.liveWriter("recorder", Duration.ofMillis(Long.parseLong(arguments[3])), 1_000_000);
            for (int accepted = 0; accepted < Integer.parseInt(arguments[4]); ) {
                writer.write(ticks(first + accepted, TICKS_PER_WRITE));
                accepted += TICKS_PER_WRITE;
                System.out.println(accepted);
                Thread.sleep(accepted % 100 == 0 ? 1 : 0);
            }
        }
    }

    /** One write of a million ticks of one instant, and then ordinary ones. */
    public static final class Burst {
        public static void main(String[] arguments) {
            try (Lake lake = TickLake.open(Path.of(arguments[0]));
                    LiveWriter writer = lake.table("t").liveWriter("recorder", Duration.ofSeconds(5), 100_000)) {
                writer.write(ticks(0, 1_000_000));
                writer.write(ticks(1_000_000, 10));
            }
        }
    }

    @Test
    void eachAcceptedTickIsStoredOnceThroughTwoHundredKills() throws Exception {
        ExecutorService supervisors = Executors.newCachedThreadPool();
        try (Lake lake = TickLake.open(root)) {
            List<Callable<Long>> tables = IntStream.range(0, TABLES)
                    .<Callable<Long>>mapToObj(seed -> () -> killAgainAndAgain(lake, seed))
                    .toList();
            for (Future<Long> ticks : supervisors.invokeAll(tables)) {
                assertThat(ticks.get()).isPositive();
            }
        } finally {
            supervisors.shutdownNow();
        }
    }

    @Test
    void aProgramThatReturnsFromMainHasStoredItsTicks() throws Exception {
        try (Lake lake = TickLake.open(root)) {
            Table table = lake.createTable("t", TableSpec.trades());
            Programs.run(Jvm.command("96m", Recorder.class, root, "t", 0, 3_600_000, 1000));
            assertThat(sizes(table)).containsExactly(LongStream.range(0, 1000).toArray());
        }
    }

    @Test
    void aSecondProcessIsRefusedAndSigtermStoresEveryAcceptedTick() throws Exception {
        try (Lake lake = TickLake.open(root)) {
            Table table = lake.createTable("t", TableSpec.trades());
            Process process = Jvm.command("96m", Recorder.class, root, "t", 0, 3_600_000, IDS_PER_RUN)
                    .start();
            long accepted = 0;
            try (BufferedReader lines = process.inputReader(UTF_8)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    accepted = Long.parseLong(line);
                    if (accepted == 1000) {
                        assertThatThrownBy(() -> table.liveWriter("recorder", Duration.ofSeconds(1), 10))
                                .isInstanceOf(AlreadyExistsException.class);
                        process.toHandle().destroy();
                    }
                }
            } finally {
                process.destroyForcibly().waitFor();
            }
            assertRun(sizes(table), 0, accepted);
        }
    }

    @Test
    void aMillionTicksOfOneInstantAreStoredUnderASmallHeap() throws Exception {
        try (Lake lake = TickLake.open(root)) {
            Table table = lake.createTable("t", TableSpec.trades());
            Programs.run(Jvm.command("256m", Burst.class, root));
            assertRun(sizes(table), 0, 1_000_010);
        }
    }

    /** Returns the number of ticks that were stored. */
    private long killAgainAndAgain(Lake lake, int seed) throws IOException, InterruptedException {
        Random random = new Random(seed);
        Table table = lake.createTable("t" + seed, TableSpec.trades());
        long[] accepted = new long[KILLS / TABLES];
        for (int run = 0; run < accepted.length; run++) {
            Path errors = root.resolve(table.name() + ".err");
            Process process = Jvm.command("96m", Recorder.class, root, table.name(), run * IDS_PER_RUN, 10, IDS_PER_RUN)
                    .redirectError(errors.toFile())
                    .start();
            try (BufferedReader lines = process.inputReader(UTF_8)) {
                assertThat(lines.readLine()).as(Files.readString(errors)).isEqualTo("0");
                if (run % 5 != 4) {
                    accepted[run] = Long.parseLong(lines.readLine());
                }
                // The handle leaves the pipe open.
                CompletableFuture.delayedExecutor(random.nextInt(500_000), TimeUnit.MICROSECONDS)
                        .execute(process.toHandle()::destroyForcibly);
                accepted[run] = lines.lines().mapToLong(Long::parseLong).max().orElse(accepted[run]);
                assertThat(process.waitFor()).as(Files.readString(errors)).isEqualTo(137);
            } finally {
                process.destroyForcibly();
            }
        }
        table.liveWriter("recorder", Duration.ofSeconds(1), 10).close();

        long[] stored = sizes(table);
        assertThat(stored).isSorted();
        for (int run = 0; run < accepted.length; run++) {
            long first = (long) run * IDS_PER_RUN;
            assertRun(
                    Arrays.stream(stored)
                            .filter(id -> id >= first && id < first + IDS_PER_RUN)
                            .toArray(),
                    first,
                    accepted[run]);
        }
        assertThat(table.verify().problems()).isEmpty();
        System.out.printf(
                "%d kills, %d of them before the first write: %d ticks in %d commits%n",
                accepted.length,
                Arrays.stream(accepted).filter(ticks -> ticks == 0).count(),
                stored.length,
                table.snapshot().version());
        return stored.length;
    }

    /** Every accepted tick once and in order. One more write may have been taken before the process could say so. */
    private static void assertRun(long[] stored, long first, long accepted) {
        assertThat((long) stored.length).isIn(accepted, accepted + TICKS_PER_WRITE);
        assertThat(Arrays.mismatch(
                        stored, LongStream.range(first, first + stored.length).toArray()))
                .isEqualTo(-1);
    }

    private static long[] sizes(Table table) {
        LongStream.Builder sizes = LongStream.builder();
        try (TickCursor ticks = table.scan().select("size").replay()) {
            TickCursor.LongField size = ticks.longField("size");
            while (ticks.next()) {
                sizes.add(size.get());
            }
        }
        return sizes.build().toArray();
    }
}
