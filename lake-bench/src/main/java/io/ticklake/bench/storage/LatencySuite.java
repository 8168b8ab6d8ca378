package io.ticklake.bench.storage;

import static java.util.Objects.requireNonNull;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Suite;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.ForwardingStore;
import java.io.IOException;
import java.time.Duration;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A scan of month by day with 30 ms added to every request, against the same requests made one at a time. */
@State(Scope.Benchmark)
public class LatencySuite extends Suite {
    private static final Duration LATENCY = Duration.ofMillis(30);

    @Param({"false", "true"})
    public boolean serial;

    @Param("20")
    public int sessions = 20;

    private final ObjectStore objects = Stores.memory();
    private Workload month = Workload.month();
    private @Nullable Lake lake;
    private @Nullable Scan scan;

    @Setup
    public void write() {
        month = month.sessions(sessions);
        try (Lake writer = TickLake.open(objects)) {
            month.appendTo(writer.createTable("trades", month.spec()));
        }
    }

    /** A new lake has no footer cached. */
    @Setup(Level.Invocation)
    public void open() {
        ObjectStore distant = Stores.withLatency(objects, LATENCY);
        lake = TickLake.open(serial ? new OneAtATime(distant) : distant);
        scan = lake.table("trades").scan();
    }

    @Benchmark
    public long time() throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = requireNonNull(scan).toArrow(allocator)) {
            long rows = Drain.COUNT.of(reader);
            if (rows != month.rowsPerSession() * month.sessions()) {
                throw new IllegalStateException("The scan gave " + rows + " rows");
            }
            return rows;
        }
    }

    @TearDown(Level.Invocation)
    public void close() {
        requireNonNull(lake).close();
    }

    private static final class OneAtATime extends ForwardingStore {
        OneAtATime(ObjectStore store) {
            super(store);
        }

        @Override
        public synchronized void getRange(String key, long offset, int length, byte[] target, int at, Meter meter) {
            super.getRange(key, offset, length, target, at, meter);
        }
    }
}
