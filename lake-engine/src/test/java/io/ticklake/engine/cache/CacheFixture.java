package io.ticklake.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One lake's folder, opened with and without a replay cache. The table is called {@code t}. */
abstract class CacheFixture {
    static final long LARGE = 1L << 30;

    @TempDir
    Path folder;

    CacheFiles cache;
    Lake plain;
    Lake cached;

    private final List<Lake> lakes = new ArrayList<>();

    @BeforeEach
    void openLakes() {
        cache = new CacheFiles(folder.resolve("cache"));
        plain = open(LakeOptions.defaults());
        cached = openCached(LARGE);
    }

    @AfterEach
    void nothingIsLeftBehind() {
        for (Lake lake : lakes) {
            assertThat(BulkAccess.of(lake).resources().memory().usedBytes()).isZero();
            lake.close();
        }
        assertThat(cache.drafts()).isEmpty();
    }

    Lake open(LakeOptions options) {
        Lake lake = TickLake.open(folder.resolve("lake"), options);
        lakes.add(lake);
        return lake;
    }

    Lake openCached(long maxBytes) {
        return open(LakeOptions.defaults().replayCache(cache.folder(), maxBytes));
    }

    Table days(int count) {
        Table table = plain.createTable("t", TableSpec.trades());
        table.append(rows -> Study.addDays(rows, 0, count));
        return table;
    }

    /** Replays through the cache, and checks that the ticks are those without it. */
    Study.Run run(UnaryOperator<Scan> query) {
        Study.Run run = Study.run(query.apply(cached.scan("t")));
        assertThat(run.ticks())
                .isEqualTo(Study.run(query.apply(plain.scan("t"))).ticks());
        return run;
    }

    void expect(int hits, int misses) {
        expect(hits, misses, scan -> scan);
    }

    void expect(int hits, int misses, UnaryOperator<Scan> query) {
        Study.Run run = run(query);
        assertThat(List.of(run.hits(), run.misses())).as("hits and misses").containsExactly((long) hits, (long) misses);
        if (misses == 0 && hits > 0) {
            assertThat(run.dataBytesRead()).isZero();
        }
    }
}
