package io.ticklake.it.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.it.Rows;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Real processes append to one local table, and some of them are killed with SIGKILL as they do. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class KilledWritersTest {
    private static final int WRITERS = 8;
    private static final int BATCHES = 200;
    private static final int ROWS = 6;
    private static final int KILLED_WRITERS = WRITERS / 2;
    private static final Instant MIDNIGHT = Instant.parse("2025-03-14T00:00:00Z");

    @TempDir
    Path root;

    /** Sends a range of its batches, and prints each number and its version once it is acknowledged. */
    public static final class Writer {
        public static void main(String[] arguments) {
            String name = arguments[1];
            try (Lake lake =
                    TickLake.open(Path.of(arguments[0]), LakeOptions.defaults().threads(1))) {
                Table table = lake.table("t");
                for (int batch = Integer.parseInt(arguments[2]); batch <= Integer.parseInt(arguments[3]); batch++) {
                    try (Transaction transaction = table.begin()) {
                        RowAppender rows = transaction.streamBatch(name, batch).appender();
                        // Every tenth batch straddles midnight, and so has two files that must land together.
                        for (int row = 0; row < ROWS; row++) {
                            rows.tick(MIDNIGHT.plusSeconds(batch % 10 == 0 ? row - ROWS / 2 : row), name)
                                    .set("price", row)
                                    .set("size", batch);
                        }
                        System.out.println(batch + " " + transaction.commit().version());
                    }
                }
            }
        }
    }

    @Test
    void everyAcknowledgedBatchIsThereExactlyOnceAndNoneInPart() throws Exception {
        ExecutorService supervisors = Executors.newCachedThreadPool();
        try (Lake lake = TickLake.open(root)) {
            Table table = lake.createTable("t", TableSpec.trades());
            List<Future<Map<Long, Long>>> runs = supervisors.invokeAll(
                    IntStream.range(0, WRITERS)
                            .<Callable<Map<Long, Long>>>mapToObj(writer -> () -> supervise(table, writer))
                            .toList(),
                    10,
                    TimeUnit.MINUTES);

            Set<Long> versions = new HashSet<>();
            for (int writer = 0; writer < WRITERS; writer++) {
                versions.addAll(runs.get(writer).get().values());
                assertThat(assertWholeBatchesInOrder(table, "W" + writer)).isEqualTo(BATCHES);
            }
            assertThat(versions).as("one version for each acknowledgement").hasSize(WRITERS * BATCHES);
            assertThat(table.snapshot().version()).isEqualTo(WRITERS * BATCHES);
            assertThat(table.verify().problems()).isEmpty();
        } finally {
            supervisors.shutdownNow();
        }
    }

    /** Runs a writer to its end. After a kill it starts again at its first batch that was not acknowledged. */
    private Map<Long, Long> supervise(Table table, int writer) throws IOException, InterruptedException {
        Random random = new Random(writer);
        String name = "W" + writer;
        Map<Long, Long> acknowledged = new HashMap<>();
        int killsLeft = writer < KILLED_WRITERS ? 2 : 0;
        while (acknowledged.size() < BATCHES) {
            int killAfter = killsLeft-- > 0 ? acknowledged.size() + 1 + random.nextInt(BATCHES / 4) : Integer.MAX_VALUE;
            Path errors = root.resolve(name + ".err");
            Process process = Jvm.command("96m", Writer.class, root, name, acknowledged.size() + 1, BATCHES)
                    .redirectError(errors.toFile())
                    .start();
            try (BufferedReader lines = process.inputReader(UTF_8)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    acknowledged.put(Long.valueOf(line.split(" ")[0]), Long.valueOf(line.split(" ")[1]));
                    if (acknowledged.size() == killAfter) {
                        TimeUnit.MICROSECONDS.sleep(random.nextInt(20_000));
                        // Through the handle, which leaves the pipe open for its last lines.
                        process.toHandle().destroyForcibly();
                    }
                }
                assertThat(process.waitFor() == 0)
                        .as(Files.readString(errors))
                        .isEqualTo(killAfter == Integer.MAX_VALUE);
            } finally {
                process.destroyForcibly();
            }
            if (killAfter != Integer.MAX_VALUE) {
                assertThat(assertWholeBatchesInOrder(table, name))
                        .isBetween(acknowledged.size(), acknowledged.size() + 1);
            }
        }
        return acknowledged;
    }

    /** Asserts that a writer's rows are those of its batches 1 to n, each once and whole, and returns n. */
    private static int assertWholeBatchesInOrder(Table table, String name) {
        List<List<Object>> rows = Rows.replayed(table.scan().symbols(name).select("size", "price"));
        int batches = rows.size() / ROWS;
        Rows.assertSame(
                name,
                rows,
                IntStream.range(0, batches * ROWS)
                        .mapToObj(i -> List.<Object>of(i / ROWS + 1L, (double) (i % ROWS)))
                        .toList());
        return batches;
    }
}
