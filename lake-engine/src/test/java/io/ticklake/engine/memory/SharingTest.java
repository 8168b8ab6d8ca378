package io.ticklake.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Many operations on one lake's budget. */
class SharingTest {
    private static final int REPLAYS = Market.FULL_SIZE ? 50 : 16;
    private static final int TICKS_EACH = Market.FULL_SIZE ? 15_000 : 600;

    /** Room for three or four slices. */
    private final Lake lake = TickLake.open(
            Stores.memory(), LakeOptions.defaults().threads(2).memoryBytes(Market.FULL_SIZE ? 256 << 20 : 24 << 20));

    private final Table table = Market.table(lake, "t", 100, TICKS_EACH);
    private final MemoryBudget memory = Market.resourcesOf(lake).memory();

    @AfterEach
    void close() {
        lake.close();
    }

    /** With even shares and no turns, each would read the slices about ten times. */
    @Test
    void replaysStartedAtOnceAllFinishAndReadLittleMoreThanInARow() throws InterruptedException, ExecutionException {
        long expected = Market.hash(table.scan());
        long before = Market.bytesRead(lake);

        assertThat(onThreads(REPLAYS, () -> Market.hash(table.scan()))).containsOnly(expected);
        assertThat(Market.bytesRead(lake) - before).isLessThan(2 * REPLAYS * Market.bytesOf(table));
        assertThat(memory.usedBytes()).isZero();
    }

    @Test
    void threadsThatWaitForEachOtherDoNotDeadlock() throws InterruptedException, ExecutionException {
        CyclicBarrier allBegun = new CyclicBarrier(REPLAYS);

        assertThat(onThreads(REPLAYS, () -> {
                    try (TickCursor ticks = table.scan().replay()) {
                        assertThat(ticks.next()).isTrue();
                        allBegun.await();
                        return ticks.timeNanos();
                    }
                }))
                .containsOnly(firstTime());
    }

    @Test
    void oneThreadStepsThroughManyCursorsAndWritesMeanwhile() {
        List<TickCursor> cursors =
                Stream.generate(() -> table.scan().replay()).limit(8).toList();
        long rows = 0;
        long most = 0;
        while (cursors.stream().filter(TickCursor::next).count() == cursors.size()) {
            if (++rows % 10_000 == 1) {
                most = Math.max(most, memory.usedBytes());
                table.append(appender -> Market.addSymbol(appender, 0, 1));
            }
        }
        cursors.forEach(TickCursor::close);

        assertThat(rows).isEqualTo(100L * TICKS_EACH);
        assertThat(most).isLessThan(Market.resourcesOf(lake).options().memoryBytes() * 3 / 2);
    }

    @Test
    void cursorsAndArrowReadersThatNobodyClosesGiveTheirMemoryBack() throws IOException, InterruptedException {
        for (int i = 0; i < 57; i++) {
            assertThat(table.scan().replay().next()).isTrue();
        }
        BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = firstBatch(table.scan().toArrow(allocator));
        table.append(rows -> Market.addSymbol(rows, 0, 1));

        // The batch that the reader gave is the program's to free.
        batch.close();
        for (int round = 0; round < 200 && memory.usedBytes() + allocator.getAllocatedMemory() > 0; round++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(memory.usedBytes()).isZero();
        assertThat(allocator.getAllocatedMemory()).isZero();
    }

    private static VectorSchemaRoot firstBatch(ArrowReader reader) throws IOException {
        assertThat(reader.loadNextBatch()).isTrue();
        return reader.getVectorSchemaRoot();
    }

    private long firstTime() {
        try (TickCursor ticks = table.scan().replay()) {
            assertThat(ticks.next()).isTrue();
            return ticks.timeNanos();
        }
    }

    private static List<Long> onThreads(int count, Callable<Long> work)
            throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<Long> results = new ArrayList<>();
            for (Future<Long> result : threads.invokeAll(Collections.nCopies(count, work))) {
                results.add(result.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
