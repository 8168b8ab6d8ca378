package io.ticklake.engine.plans;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** A market in a folder, opened with each mix of one and several threads, and the least and a large budget. */
final class Lakes implements AutoCloseable {
    private static final int BATCH_ROWS = 5000;

    private final Market market;
    private final List<Lake> lakes = new ArrayList<>();
    private final Map<String, Map<Lake, Table>> tables = new HashMap<>();
    private final BufferAllocator allocator = new RootAllocator();

    Lakes(Path folder, Market market) {
        this(folder, market, Clock.systemUTC());
    }

    Lakes(Path folder, Market market, Clock clock) {
        this.market = market;
        for (long bytes : List.of(256L << 20, 4L << 20)) {
            for (int threads : List.of(1, 3)) {
                lakes.add(TickLake.open(
                        folder,
                        LakeOptions.defaults()
                                .threads(threads)
                                .memoryBytes(bytes)
                                .clock(clock)));
            }
        }
        for (String name : Market.TABLES) {
            TableSpec spec = market.feed(name).spec();
            Table table = lakes.get(0).createTable(name, spec);
            for (List<Row> commit : market.feed(name).commits()) {
                Ticks.append(
                        table,
                        commit.stream()
                                .map(row -> row.get(spec.schema().names()))
                                .toList());
            }
        }
    }

    /** One of the ways to open the market, and with it the sources that a plan starts from. */
    final class View {
        private final int index;
        private final Lake lake;

        private View(int index) {
            this.index = index;
            lake = lakes.get(index);
        }

        Scan scan(String name) {
            return tables.computeIfAbsent(name, unused -> new HashMap<>())
                    .computeIfAbsent(lake, unused -> lake.table(name))
                    .scan();
        }

        /** Scans a table of these rows, which is made at the first call with its name. */
        Scan stored(String name, Supplier<TickSource> rows) {
            if (!tables.containsKey(name)) {
                lake.createTable(name, rows.get());
            }
            return scan(name);
        }

        /** A table's ticks as the user's own batches. They are in order of time, and within a time as they arrived. */
        TickSource batches(String name) {
            Market.Feed feed = market.feed(name);
            List<Row> rows = NaiveSteps.sorted(feed.arrivals().rows, List.of("ts"));
            int batchRows = rows.size() > BATCH_ROWS ? BATCH_ROWS : 7;
            return lake.source(
                    feed.spec(), () -> new RowReader(allocator, feed.spec().schema(), rows, batchRows));
        }

        @Override
        public String toString() {
            return (index % 2 == 0 ? "one thread" : "three threads") + (index < 2 ? ", 256 MiB" : ", 4 MiB");
        }
    }

    List<View> views() {
        return IntStream.range(0, lakes.size()).mapToObj(View::new).toList();
    }

    /** Fails if a reader of the user's batches was left open. */
    @Override
    public void close() {
        lakes.forEach(Lake::close);
        allocator.close();
    }
}
