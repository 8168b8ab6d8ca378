package io.ticklake.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.engine.TickLake;
import io.ticklake.internal.Times;
import io.ticklake.it.DeltaKernel;
import io.ticklake.it.EveryType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Delta Kernel, which shares no code with us, reads whatever we commit. */
class KernelAfterEachCommitTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @EnumSource(names = {"DAY", "DAY_AND_SYMBOL"})
    void kernelSeesOurRowsAfterEachKindOfCommitAndFromACheckpointAlone(Partitioning partitioning) throws IOException {
        Path folder = root.resolve("t");
        EveryType data = new EveryType(3);
        try (Lake lake = TickLake.open(root)) {
            Table table = lake.createTable("t", TableSpec.of(EveryType.SCHEMA).partitioning(partitioning));
            Instant last = Instant.parse("2025-03-01T23:59:59.999999Z");
            Consumer<RowAppender> lastTick =
                    rows -> rows.tick(last, "BTC/USD").set("id", (1L << 53) + 1).set("received", last.plusNanos(999));
            List<Runnable> commits = List.of(
                    () -> data.append(table, 60),
                    () -> data.append(table, 60),
                    () -> table.snapshot().tag("study"),
                    () -> table.delete(Filter.parse("i8 < 0")),
                    () -> table.addColumn("Sale Condition (raw)", ColumnType.STRING),
                    () -> {
                        try (Transaction transaction =
                                table.begin().batchId("batch é").message("two\nlines")) {
                            transaction
                                    .appender()
                                    .tick(last, "CELE")
                                    .set("id", -1)
                                    .set("Sale Condition (raw)", "@ T");
                            lastTick.accept(
                                    transaction.replace(Filter.parse("symbol = 'BTC/USD' AND date = '2025-03-01'")));
                            transaction.commit();
                        }
                    },
                    () -> table.compact().orElseThrow(),
                    () -> table.restore(4),
                    () -> table.restore(7),
                    () -> table.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true)),
                    () -> table.untag("study"),
                    () -> table.setRetention(Duration.ofDays(30)),
                    () -> table.dedupe(List.of("id"), OnDuplicate.REPLACE),
                    () -> table.append(lastTick.andThen(rows -> rows.set("i8", 1))));
            for (Runnable commit : commits) {
                commit.run();
                DeltaKernel.assertAgrees(folder, table.snapshot());
                if (table.tags().containsKey("study") && table.snapshot().version() == 10) {
                    DeltaKernel.assertAgrees(folder, table.at("study"));
                }
            }

            for (int version = 0; version < 10; version++) {
                Files.delete(folder.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", version)));
            }
            DeltaKernel.assertAgrees(folder, table.snapshot());
            // The statistics in the checkpoint skip some files, and not the one with the tick.
            Map<String, Object> exact = Map.of("ts", last, "id", (1L << 53) + 1, "received", Times.toNanos(last) + 999);
            exact.forEach((column, value) -> assertThat(
                            DeltaKernel.rowsNotSkipped(folder, 11, List.of(column), column, "=", value))
                    .contains(List.of(value))
                    .hasSizeLessThan((int) table.scan().count()));
        }
    }
}
