package io.ticklake.engine.internal.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.LiveWriter;
import io.ticklake.Meter;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.Transaction;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.Upload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BulkAccessTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T10:00:00Z");

    private final ObjectStore store = Stores.memory();
    private final Lake lake =
            TickLake.open(store, LakeOptions.defaults().threads(3).memoryBytes(16 << 20));
    private final Table table = lake.createTable("t", TableSpec.trades());

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void aMappingLandsWithItsRowsAndDisturbsNoOtherWriter() {
        try (Lake other = TickLake.open(store);
                LiveWriter live = table.liveWriter("recorder", Duration.ofDays(1), 100);
                Transaction append = other.table("t").begin().append(tick(1));
                BulkAccess.Write loser = BulkAccess.begin(other.table("t"));
                BulkAccess.Write winner = BulkAccess.begin(table)) {
            live.write(tick(2));
            loser.rememberMappingIfAbsent("zone = UTC").append(tick(3));
            assertThat(winner.rememberMappingIfAbsent("zone = Asia/Tokyo")
                            .append(tick(4))
                            .commit()
                            .version())
                    .isOne();
            loser.commit();
            append.commit();
        }
        assertThat(sizes()).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
        assertThat(mapping()).hasValue("zone = Asia/Tokyo");
        assertThat(table.snapshot().spec()).isEqualTo(TableSpec.trades());

        BulkAccess.begin(table).rememberMapping("a = 1\nb = é").append(tick(5)).commit();
        table.addColumn("note", ColumnType.STRING);
        assertThat(mapping()).hasValue("a = 1\nb = é");
        table.restore(0);
        assertThat(mapping()).isEmpty();
    }

    /** The model keeps, for each version, the loads that are in effect. Deletes and compactions hide their files. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aLoadIsUndoneExactlyWhileRestoresLeaveItOut(int seed) {
        Random random = new Random(seed);
        List<Set<String>> inEffect = new ArrayList<>(List.of(Set.of()));
        Set<String> all = new HashSet<>();
        for (int step = 0; step < 60; step++) {
            Table opened = lake.table("t");
            Set<String> now = new HashSet<>(inEffect.get(inEffect.size() - 1));
            assertThat(BulkAccess.loads(opened.snapshot()).undoneAmong(all))
                    .containsExactlyInAnyOrderElementsOf(
                            all.stream().filter(id -> !now.contains(id)).toList());
            int choice = random.nextInt(8);
            if (choice == 0) {
                int target = random.nextInt(inEffect.size());
                opened.restore(target);
                now.clear();
                now.addAll(inEffect.get(target));
            } else if (choice == 1) {
                opened.delete(Filter.atLeast("size", random.nextInt(step + 1)));
            } else if (choice == 2) {
                opened.compact();
            } else {
                load(opened, step);
                now.add("file" + step);
                all.add("file" + step);
            }
            if (opened.snapshot().version() == inEffect.size()) {
                inEffect.add(now);
            }
        }
        for (int version = inEffect.size() - 1; version >= 0; version--) {
            Snapshot then = table.at(version);
            Set<String> expected = new HashSet<>(then.batches("").keySet());
            expected.removeAll(inEffect.get(version));
            assertThat(BulkAccess.loads(then).undoneAmong(all)).isEqualTo(expected);
        }
    }

    @Test
    void commitsAreReadOnlyWhenFilesAreGoneAndOnlyOnce() {
        IntStream.range(0, 50).forEach(size -> load(table, size));
        assertThat(requestsToAsk(lake.table("t"))).isZero();

        table.compact();
        Table tonight = lake.table("t");
        assertThat(requestsToAsk(tonight)).isEqualTo(50);
        load(tonight, 50);
        assertThat(requestsToAsk(lake.table("t"))).isOne();
    }

    @Test
    void anotherEnginesRestoreToATimeIsKnownByItsFiles() {
        IntStream.range(0, 3).forEach(size -> load(table, size));
        table.restore(1);
        String key = "t/_delta_log/00000000000000000004.json";
        byte[] foreign = new String(store.get(key, new Meter()), UTF_8)
                .replaceFirst(",\"ticklake.crc32\":\\d+", "")
                .replace("{\"version\":\"1\"}", "{\"timestamp\":\"2025-03-14 10:00:00.0\"}")
                .getBytes(UTF_8);
        assertThat(new String(foreign, UTF_8)).contains("10:00:00.0");
        try (Upload upload = store.upload(key, new Meter())) {
            upload.write(foreign, 0, foreign.length);
            upload.finish();
        }

        assertThat(BulkAccess.loads(lake.table("t").snapshot())
                        .undoneAmong(List.of("file0", "file1", "file2", "never")))
                .containsExactlyInAnyOrder("file1", "file2");
    }

    @Test
    void batchesAreTheRowsOfArrowAndStayValid() {
        for (int write = 0; write < 2; write++) {
            table.append(rows -> IntStream.range(0, 30_000)
                    .forEach(i -> rows.tick(OPEN.plusSeconds(i * 7L), "S" + i % 11)
                            .set("price", i)
                            .set("size", i)
                            .set("venue", i % 3 == 0 ? null : "v" + i)));
        }
        Scan scan = table.scan().select("date", "venue", "size");
        for (TickSource source : List.of(
                scan,
                scan.symbols("S1", "S2").limit(9000),
                scan.inTimeOrder().limit(20_000),
                scan.bars(Bars.daily()))) {
            List<List<Object>> rows = rowsOf(source);
            assertThat(rows).isNotEmpty();
            assertThat(rows.equals(Ticks.scan(source))).isTrue();
        }
        assertThat(BulkAccess.of(lake).resources().memory().usedBytes()).isZero();
    }

    @Test
    void aFileInAnotherStoreIsReadInItsOwnOrder() {
        table.append(rows -> Stream.of("B", "A", "B", "A")
                .forEach(symbol -> rows.tick(OPEN, symbol).set("price", 1).set("size", 1)));
        String key =
                store.list("t/date", "", new Meter()).findFirst().orElseThrow().key();
        try (Lake importing = TickLake.open(Stores.memory())) {
            assertThat(rowsOf(BulkAccess.of(importing)
                            .scan(store, key, SourceOptions.DEFAULTS)
                            .select("symbol")))
                    .containsExactly(List.of("A"), List.of("A"), List.of("B"), List.of("B"));
        }
    }

    /** Looks at the batches only after the read is closed. */
    private static List<List<Object>> rowsOf(TickSource source) {
        List<Batch> batches = new ArrayList<>();
        try (BulkAccess.Batches read = BulkAccess.read(source)) {
            Stream.generate(read::next).takeWhile(Objects::nonNull).forEach(batches::add);
        }
        assertThat(batches).extracting(Batch::schema).containsOnly(source.schema());
        return batches.stream()
                .flatMap(batch -> IntStream.range(0, batch.size())
                        .mapToObj(row ->
                                Ticks.row(IntStream.range(0, batch.schema().size())
                                        .mapToObj(column -> Values.get(batch.vector(column), row))
                                        .toArray())))
                .toList();
    }

    private long requestsToAsk(Table opened) {
        Snapshot snapshot = opened.snapshot();
        long before = lake.usage().gets();
        assertThat(BulkAccess.loads(snapshot).undoneAmong(snapshot.batches("").keySet()))
                .isEmpty();
        return lake.usage().gets() - before;
    }

    private static void load(Table into, int size) {
        BulkAccess.begin(into)
                .contentIds(List.of("file" + size))
                .append(tick(size))
                .commit();
    }

    private Optional<String> mapping() {
        return BulkAccess.loads(lake.table("t").snapshot()).importMapping();
    }

    private List<Object> sizes() {
        return Ticks.replay(table.scan().select("size")).stream()
                .map(row -> row.get(0))
                .toList();
    }

    private static Consumer<RowAppender> tick(int size) {
        return rows -> rows.tick(OPEN, "A").set("price", 1).set("size", size);
    }
}
