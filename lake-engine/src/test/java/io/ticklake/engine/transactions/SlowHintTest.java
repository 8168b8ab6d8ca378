package io.ticklake.engine.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** GCS takes one write a second to a name, so a write of {@code _last_checkpoint} may have to wait. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SlowHintTest {
    @Test
    void commitsGoOnWhileTheHintWaitsAndTheNewestIsWrittenInTheEnd() {
        ObjectStore memory = Stores.memory();
        InterceptedStore store = new InterceptedStore(Stores.withLatency(memory, Duration.ZERO));
        Semaphore gate = new Semaphore(0);
        AtomicInteger hintWrites = new AtomicInteger();
        store.beforeEach((kind, key) -> {
            if (kind == InterceptedStore.Kind.UPLOAD && key.endsWith("_last_checkpoint")) {
                hintWrites.incrementAndGet();
                gate.acquireUninterruptibly();
            }
        });

        try (Lake lake = TickLake.open(store)) {
            Table table = lake.createTable("t", Tick.SPEC);
            IntStream.range(0, 45).forEach(i -> table.append(rows -> {}));
            gate.release(100);
        }

        assertThat(hintWrites).hasValueBetween(1, 2);
        assertThat(new String(memory.get("t/_delta_log/_last_checkpoint", new Meter()), UTF_8))
                .contains("\"version\":40");
    }
}
