package io.ticklake.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.error.StorageException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LatencyStoreTest extends StoreContract {
    @Override
    ObjectStore newStore() {
        return Stores.withLatency(Stores.memory(), Duration.ofMillis(1));
    }

    @Test
    void requestsWaitSideBySideBeforeTheyReachTheStore() throws InterruptedException {
        ObjectStore distant = Stores.withLatency(Stores.memory(), Duration.ofHours(1));
        AtomicInteger interrupted = new AtomicInteger();
        List<Thread> readers = Stream.generate(() -> new Thread(() -> distant.get("k", meter)))
                .limit(3)
                .toList();
        for (Thread reader : readers) {
            reader.setUncaughtExceptionHandler(
                    (thread, e) -> interrupted.addAndGet(e instanceof StorageException ? 1 : 0));
            reader.start();
            while (reader.isAlive() && reader.getState() != Thread.State.TIMED_WAITING) {
                Thread.sleep(1);
            }
        }
        for (Thread reader : readers) {
            reader.interrupt();
            reader.join();
        }
        assertThat(interrupted).hasValue(3);
        assertThat(meter.usage().gets()).isZero();
        assertThat(distant.readHints()).isEqualTo(ReadHints.BUCKET);
    }
}
