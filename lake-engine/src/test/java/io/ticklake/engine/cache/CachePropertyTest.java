package io.ticklake.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.Usage;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Oracle;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Replays with and without the cache are identical, on random tables and queries, while the table is appended to, corrected,
 * compacted and restored, and while the cache evicts, is damaged and is deleted.
 */
class CachePropertyTest {
    private static final int SCALE =
            Integer.getInteger("ticklake.cacheTrials", Boolean.getBoolean("ticklake.slow") ? 4 : 1);
    private static final int STEPS = 14;

    @TempDir
    Path folder;

    @Test
    void onSmallTables() throws IOException {
        runAll(LongStream.range(0, 4L * SCALE), false);
    }

    /** Their entries have many blocks. */
    @Test
    void onLargeTables() throws IOException {
        runAll(LongStream.range(1000, 1000 + SCALE), true);
    }

    private void runAll(LongStream seeds, boolean large) throws IOException {
        long hits = 0;
        long misses = 0;
        for (long seed : seeds.toArray()) {
            Usage usage = new Trial(seed, large, new CacheFiles(folder.resolve("cache" + seed))).run();
            hits += usage.replayCacheHits();
            misses += usage.replayCacheMisses();
        }
        assertThat(hits).isGreaterThan(misses / 4).isLessThan(misses * 20);
    }

    /** One table's life. Queries come again and again, so that they meet the entries of earlier versions. */
    private static final class Trial {
        private final long seed;
        private final boolean large;
        private final CacheFiles cache;
        private final RandomData data;
        private final Random random;
        private final TableSpec spec;

        /** Rows that the table has had, from which filters take their values. */
        private final Oracle seen;

        private final List<UnaryOperator<Scan>> queries = new ArrayList<>();

        Trial(long seed, boolean large, CacheFiles cache) {
            this.seed = seed;
            this.large = large;
            this.cache = cache;
            this.data = new RandomData(seed);
            this.random = data.random();
            TableSpec any = data.spec();
            this.spec = large
                    ? any.fileOptions(FileOptions.DEFAULTS.layout(
                                    any.fileOptions().layout()))
                            .partitioning(data.oneOf(Partitioning.values()))
                    : any;
            this.seen = new Oracle(spec);
        }

        Usage run() throws IOException {
            ObjectStore store = Stores.memory();
            long maxBytes = data.oneOf(1L << 20, 3L << 20, 1L << 30);
            LakeOptions options = LakeOptions.defaults()
                    .threads(data.oneOf(1, 3))
                    .memoryBytes(data.oneOf(large ? 16L << 20 : 4L << 20, 256L << 20))
                    .replayCache(cache.folder(), maxBytes);
            try (Lake plain = TickLake.open(store);
                    Lake cached = TickLake.open(store, options)) {
                Table table = plain.createTable("t", spec);
                append(table, large ? 70_000 : 300);
                queries.add(scan -> scan);
                for (int query = 0; query < 4; query++) {
                    queries.add(randomQuery());
                }
                for (int step = 0; step < STEPS; step++) {
                    change(table);
                    for (int query = 0; query < 4; query++) {
                        long latest = table.snapshot().version();
                        long version = random.nextInt(5) == 0 ? 1 + random.nextLong(latest) : latest;
                        compare(
                                table.at(version).scan(),
                                cached.table("t").at(version).scan(),
                                step);
                    }
                    assertThat(cache.bytes()).isLessThanOrEqualTo(maxBytes);
                    assertThat(cache.drafts()).isEmpty();
                }
                return cached.usage();
            }
        }

        private void change(Table table) throws IOException {
            switch (random.nextInt(10)) {
                case 0, 1 -> append(table, data.oneOf(1, 40, 300));
                case 2 -> table.delete(data.condition(spec, seen, 1).filter().and(anyTimes()));
                case 3 -> table.compact();
                case 4 -> table.restore(1 + random.nextLong(table.snapshot().version()));
                case 5 -> cache.delete();
                default -> {
                    for (int times = 1 + cache.entries().size() / 2; times > 0; times--) {
                        cache.damageAny(random);
                    }
                }
            }
        }

        private void append(Table table, int count) {
            List<List<Object>> rows = data.rows(spec, count);
            Ticks.append(table, rows);
            seen.append(rows.subList(0, Math.min(count, 300)));
        }

        private UnaryOperator<Scan> randomQuery() {
            List<String> columns = new ArrayList<>(seen.names());
            Collections.shuffle(columns, random);
            List<String> selected = random.nextBoolean()
                    ? spec.schema().names()
                    : columns.subList(0, 1 + random.nextInt(columns.size()));
            Filter filter = data.condition(spec, seen, 2).filter();
            return scan -> scan.select(selected).where(filter);
        }

        private Filter anyTimes() {
            int column = seen.names().indexOf("ts");
            Instant time = (Instant) data.pick(seen.rows()).get(column);
            Instant other = (Instant) data.pick(seen.rows()).get(column);
            return data.oneOf(
                    Filter.atLeast("ts", time),
                    Filter.less("ts", time),
                    Filter.notEqual("ts", time),
                    Filter.atLeast("ts", time).and(Filter.atMost("ts", other)),
                    Filter.in("ts", List.of(time, other)));
        }

        private void compare(Scan without, Scan with, int step) {
            UnaryOperator<Scan> query = data.pick(queries);
            Filter times = random.nextInt(3) == 0 ? anyTimes() : Filter.all();
            long limit = random.nextInt(6) == 0 ? random.nextInt(large ? 70_000 : 300) : Long.MAX_VALUE;
            Scan expected = query.apply(without).where(times).limit(limit).inTimeOrder();
            Scan actual = query.apply(with).where(times).limit(limit).inTimeOrder();
            String where = "seed " + seed + ", step " + step + ": " + actual.describe();

            if (random.nextInt(8) == 0) {
                try (TickCursor abandoned = actual.replay()) {
                    assertThat(abandoned.next()).as(where).isEqualTo(expected.count() > 0);
                }
            }
            if (large || random.nextBoolean()) {
                assertThat(Replay.of(actual).fingerprint())
                        .as(where)
                        .isEqualTo(Replay.of(expected).fingerprint());
            } else {
                assertThat(Ticks.scan(random.nextBoolean() ? actual : actual.dictionaryEncoded()))
                        .as(where)
                        .isEqualTo(Ticks.replay(expected));
            }
        }
    }
}
