package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.LiveWriter;
import io.ticklake.Meter;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Tail;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.Stores;
import io.ticklake.store.Upload;
import io.ticklake.store.internal.ForwardingStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LiveTest {
    private static final Duration NEVER = Duration.ofDays(1);

    /** Only a bound on a hanging test. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final ObjectStore memory = Stores.memory();
    private final AtomicReference<String> fault = new AtomicReference<>("");
    private final Lake lake = TickLake.open(faulty());
    private final Table table = lake.createTable("t", TableSpec.trades());

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void closingTheLakeFlushesItsWritersEvenIfAnUnusedColumnHasGone() {
        ObjectStore objects = Stores.memory();
        LiveWriter writer;
        try (Lake closing = TickLake.open(objects)) {
            Table trades = closing.createTable("trades", TableSpec.trades());
            trades.addColumn("note", ColumnType.STRING);
            writer = trades.liveWriter("recorder", Duration.ofDays(1), 1000);
            writer.write(rows -> rows.tick(0, "A").set("price", 1.0).set("size", 1));
            trades.restore(0);
        }

        assertThatThrownBy(() -> writer.write(rows -> {})).hasMessageContaining("closed");
        try (Lake reopened = TickLake.open(objects)) {
            assertThat(reopened.table("trades").scan().count()).isOne();
        }
    }

    @Test
    void aWriterCanSetAColumnThatWasAddedAfterItBegan() {
        try (LiveWriter writer = table.liveWriter("feed", NEVER, 1000)) {
            writer.write(tick(1));
            table.addColumn("flags", ColumnType.INT8);
            writer.write(tick(2).andThen(rows -> rows.set("flags", 7)));
            writer.flush();
            writer.write(tick(3).andThen(rows -> rows.set("flags", 8)));
            lake.table(table.name()).addColumn("note", ColumnType.STRING);
            writer.flush();
            writer.write(tick(4).andThen(rows -> rows.set("note", "late")));
        }

        assertThat(Ticks.replay(table.scan().select("size", "flags", "note")))
                .containsExactly(row(1L, null, null), row(2L, 7L, null), row(3L, 8L, null), row(4L, null, "late"));
    }

    @Test
    void aWriterCommitsBySizeByTimeAndOnClose() throws InterruptedException {
        Tail tail = table.tail(1);
        try (LiveWriter bySize = table.liveWriter("by-size", NEVER, 3);
                LiveWriter byTime = table.liveWriter("by-time", Duration.ofMillis(5), 1000)) {
            Stream.of(1, 2).forEach(size -> bySize.write(tick(size)));
            assertThat(tail.poll()).isEmpty();
            bySize.write(tick(3));
            assertThat(sizes(tail.poll(PATIENCE).orElseThrow().newTicks())).containsExactly(1L, 2L, 3L);
            byTime.write(tick(4));
            assertThat(sizes(tail.poll(PATIENCE).orElseThrow().newTicks())).containsExactly(4L);
            bySize.write(tick(5));
        }
        assertThat(sizes(tail.poll().orElseThrow().newTicks())).containsExactly(5L);
        assertThat(tail.poll(Duration.ofMillis(1))).isEmpty();
    }

    @Test
    void neitherABadRowNorAFailedCommitNorANewColumnLosesOrDoublesATick() {
        try (LiveWriter writer = table.liveWriter("feed", NEVER, 1000)) {
            writer.write(tick(1));
            assertThatThrownBy(() -> writer.write(tick(99).andThen(rows -> rows.tick(Feeds.START, "A"))))
                    .isInstanceOf(InvalidInputException.class);
            fault.set("upload");
            assertThatThrownBy(writer::flush).isInstanceOf(StorageException.class);
            writer.write(tick(2));
            fault.set("reply");
            assertThatThrownBy(writer::flush).isInstanceOf(TickLakeException.class);
            fault.set("");
            writer.flush();
            table.addColumn("flags", ColumnType.INT8);
            writer.write(tick(3));
            writer.flush();
            writer.write(tick(4));
        }
        assertThat(sizes(table.scan())).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void aWriteCannotCommitHalfOfItself() {
        try (LiveWriter writer = table.liveWriter("feed", NEVER, 1000)) {
            writer.write(tick(1));
            for (Runnable inside : List.<Runnable>of(writer::flush, writer::close)) {
                assertThatThrownBy(() -> writer.write(rows -> {
                            IntStream.range(0, 5000).forEach(row -> tick(99).accept(rows));
                            inside.run();
                        }))
                        .hasMessageContaining("within its own write");
            }
            writer.write(tick(2));
        }

        assertThat(sizes(table.scan())).containsExactly(1L, 2L);
    }

    @Test
    void closingTheLakeReportsEveryWriterThatFailed() {
        Stream.of("one", "two")
                .forEach(name -> table.liveWriter(name, NEVER, 1000).write(tick(1)));
        fault.set("upload");

        assertThatThrownBy(lake::close)
                .isInstanceOf(StorageException.class)
                .satisfies(failure -> assertThat(failure.getSuppressed()).hasSize(1));
    }

    @Test
    void aTailIgnoresCompactionAndSaysWhenHistoryWasCorrected() {
        table.append(tick(1).andThen(tick(2)));
        table.append(tick(3));
        assertThat(table.compact()).isPresent();
        table.snapshot().tag("before");
        table.delete(Filter.parse("size = 2"));
        table.replace(Filter.parse("size >= 3"), tick(30));
        table.restore(2);
        table.append(tick(4));

        Tail tail = table.tail(0);
        List<List<Object>> updates = new ArrayList<>();
        for (Optional<Tail.Update> next = tail.poll(); next.isPresent(); next = tail.poll()) {
            updates.add(row(sizes(next.get().newTicks()), next.get().corrected()));
        }
        assertThat(updates)
                .containsExactly(
                        row(List.of(1L, 2L), false),
                        row(List.of(3L), false),
                        row(List.of(), true),
                        row(List.of(30L), true),
                        row(List.of(), true),
                        row(List.of(4L), false));
        assertThat(tail.nextVersion()).isEqualTo(table.snapshot().version() + 1);
    }

    private static Consumer<RowAppender> tick(int size) {
        return rows -> rows.tick(Feeds.START, "A").set("price", 1).set("size", size);
    }

    private static List<Object> sizes(Scan scan) {
        return Ticks.replay(scan.select("size")).stream().map(row -> row.get(0)).toList();
    }

    /** Refuses uploads, or stores a commit and then fails to say so. */
    private ObjectStore faulty() {
        return new ForwardingStore(memory) {
            @Override
            public Upload upload(String key, Meter meter) {
                if (fault.get().equals("upload")) {
                    throw new StorageException("The disk is full", true, null);
                }
                return super.upload(key, meter);
            }

            @Override
            public PutOutcome putIfAbsent(String key, byte[] content, Meter meter) {
                PutOutcome outcome = super.putIfAbsent(key, content, meter);
                if (fault.get().equals("reply")) {
                    throw new UnknownOutcomeException("The reply was lost");
                }
                return outcome;
            }
        };
    }
}
