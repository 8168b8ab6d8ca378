package io.ticklake.engine.memory;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ticklake.Lake;
import io.ticklake.LiveWriter;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.CancelledException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An interrupt stops the work with a typed error, commits nothing, leaves nothing behind and stays set. */
class InterruptTest {
    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    private Lake open() {
        return TickLake.open(
                folder, LakeOptions.defaults().threads(2).memoryBytes(4 << 20).tempDir(temporary));
    }

    @Test
    void aReplayStopsWithinAWindow() {
        try (Lake lake = open()) {
            Table table = Market.table(lake, "t", 20, 10_000);
            AtomicLong seen = new AtomicLong();

            assertStops(
                    lake,
                    () -> Replay.of(table.scan()).run(tick -> {
                        if (seen.incrementAndGet() == 1000) {
                            Thread.currentThread().interrupt();
                        }
                    }));
            assertThat(seen.get()).isLessThan(30_000);
        }
    }

    /** Early, with runs spilled, and after the last row. */
    @ParameterizedTest
    @ValueSource(ints = {0, 10, 19})
    void anAppendStopsAtItsNextBatch(int interruptedAfter) {
        try (Lake lake = open()) {
            Table table = lake.createTable("t", TableSpec.trades());
            AtomicInteger added = new AtomicInteger();

            assertStops(
                    lake,
                    () -> table.append(rows -> {
                        while (added.get() < 20) {
                            Market.addSymbol(rows, added.get(), 10_000);
                            if (added.getAndIncrement() == interruptedAfter) {
                                Thread.currentThread().interrupt();
                            }
                        }
                    }));
            assertThat(added.get()).isEqualTo(interruptedAfter + 1);
        }
    }

    @Test
    void aCompactionStopsOnceItHasBegunToWrite() {
        Thread compacting = Thread.currentThread();
        AtomicBoolean armed = new AtomicBoolean();
        ObjectStore store = Stores.local(folder);
        ObjectStore interrupting = (ObjectStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("upload") && armed.getAndSet(false)) {
                        compacting.interrupt();
                    }
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
        try (Lake lake = TickLake.open(
                interrupting,
                LakeOptions.defaults().threads(2).memoryBytes(4 << 20).tempDir(temporary))) {
            Table table = lake.createTable("t", TableSpec.trades());
            IntStream.range(0, 50).forEach(symbol -> table.append(rows -> Market.addSymbol(rows, symbol, 3000)));
            armed.set(true);

            assertStops(lake, table::compact);
            assertThat(table.compact()).isPresent();
        }
    }

    @Test
    void aLiveWriterStillCommitsItsTicksWhenItIsClosed() {
        try (Lake lake = open()) {
            Table table = lake.createTable("t", TableSpec.trades());
            try (LiveWriter writer = table.liveWriter("feed", Duration.ofDays(1), 1000)) {
                Thread.currentThread().interrupt();
                writer.write(rows -> Market.addSymbol(rows, 0, 10));
            }
            assertThat(Thread.interrupted()).isTrue();
            assertThat(table.scan().count()).isEqualTo(10);
        }
    }

    private void assertStops(Lake lake, ThrowableAssert.ThrowingCallable work) {
        List<Path> before = filesIn(folder);
        Throwable thrown = catchThrowable(work);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isInstanceOf(CancelledException.class);
        assertThat(filesIn(folder)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(temporary).isEmptyDirectory();
        assertThat(Market.resourcesOf(lake).memory().usedBytes()).isZero();
    }

    private static List<Path> filesIn(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
