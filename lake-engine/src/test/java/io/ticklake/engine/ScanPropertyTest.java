package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.model.Oracle;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A pruned scan, count and replay equal the naive model, whatever the schema, nulls, filter, layout and machine. */
class ScanPropertyTest {
    @Property(tries = 120, seed = "20250314", shrinking = ShrinkingMode.OFF)
    void prunedReadsEqualTheOracle(@ForAll long seed) {
        RandomData data = new RandomData(seed);
        TableSpec spec = data.spec();
        Oracle oracle = new Oracle(spec);
        ObjectStore store =
                data.random().nextInt(3) == 0 ? Stores.withLatency(Stores.memory(), Duration.ZERO) : Stores.memory();
        try (Lake lake = TickLake.open(store, LakeOptions.defaults().threads(data.oneOf(1, 2, 5)))) {
            Table table = lake.createTable("t", spec);
            for (int write = data.random().nextInt(3); write >= 0; write--) {
                List<List<Object>> rows = data.rows(spec, data.oneOf(0, 1, 40, 300, 600));
                Ticks.append(table, rows);
                oracle.append(rows);
            }
            // Opened anew, so that statistics come from the stored log.
            Scan all = lake.table("t").scan();
            assertThat(Ticks.replay(all)).isEqualTo(oracle.replay());
            for (int query = 0; query < 8; query++) {
                check(data, all, data.condition(spec, oracle, 3), oracle);
            }
        }
    }

    @Property(tries = 60, seed = "20250315", shrinking = ShrinkingMode.OFF)
    void everyTypeSurvivesATripThroughArrow(@ForAll long seed) throws IOException {
        RandomData data = new RandomData(seed);
        TableSpec spec = data.spec();
        Oracle oracle = new Oracle(spec);
        oracle.append(data.rows(spec, 300));
        try (Lake lake = TickLake.open(Stores.memory());
                BufferAllocator allocator = new RootAllocator()) {
            Table original = lake.createTable("original", spec);
            Ticks.append(original, oracle.replay());
            Table copy = lake.createTable("copy", spec.layout(data.oneOf(Layout.values())));
            Scan scan = original.scan().inTimeOrder();
            try (ArrowReader rows =
                    (data.random().nextBoolean() ? scan : scan.dictionaryEncoded()).toArrow(allocator)) {
                assertThat(copy.append(rows).rowsAdded()).isEqualTo(300);
            }
            assertThat(Ticks.replay(copy.scan())).isEqualTo(oracle.replay());
        }
    }

    private static void check(RandomData data, Scan all, RandomData.Condition condition, Oracle oracle) {
        List<String> columns = new ArrayList<>(oracle.names());
        Collections.shuffle(columns, data.random());
        columns = columns.subList(0, 1 + data.random().nextInt(columns.size()));
        Filter filter = data.random().nextBoolean()
                ? condition.filter()
                : Filter.parse(condition.filter().toString());
        Scan scan = all.where(filter).select(columns);
        scan = data.random().nextInt(3) == 0 ? scan.dictionaryEncoded() : scan;
        List<List<Object>> expected = oracle.replay(condition.naive(), columns);
        String query = filter + " selecting " + columns;

        assertThat(Ticks.replay(scan)).as(query).isEqualTo(expected);
        assertThat(Ticks.bag(Ticks.scan(scan))).as(query).isEqualTo(Ticks.bag(expected));
        assertThat(scan.count()).as(query).isEqualTo(expected.size());
        int limit = data.random().nextInt(expected.size() + 2);
        assertThat(Ticks.scan(scan.inTimeOrder().limit(limit)))
                .as(query)
                .isEqualTo(expected.subList(0, Math.min(limit, expected.size())));
    }
}
