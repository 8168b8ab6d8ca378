package io.ticklake.engine.internal.spill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.sort.TickSorter;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import io.ticklake.store.ReadHints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpilledRunsTest {
    private static final TableSpec SPEC = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.required("id", ColumnType.INT64),
            Column.optional("wide", ColumnType.INT64),
            Column.optional("narrow", ColumnType.INT32),
            Column.optional("price", ColumnType.DOUBLE),
            Column.optional("note", ColumnType.STRING)));
    private static final double[] ODD_DOUBLES = {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e300, 0.1 + 0.2, 1e15};
    private static final long[] EXTREMES = {Long.MIN_VALUE, Long.MAX_VALUE, 0, -1};

    @TempDir
    Path folder;

    /** Few distinct times make ties across all runs; 3,000 runs need several passes; an empty span is one crowded instant. */
    @ParameterizedTest
    @CsvSource({
        "1, 1000, 1000, 1",
        "40, 1500, 100000, 3",
        "3000, 40, 300, 1",
        "700, 100, 5000000000, 3",
        "30, 1000, 1, 3"
    })
    void theMergeIsAStableSortOfTheRuns(int runCount, int maxRows, long timeSpan, int threads) {
        Random random = new Random(runCount);
        TickSorter sorter = new TickSorter(SPEC, SPEC.schema());
        List<List<Object>> expected = new ArrayList<>();
        List<List<Object>> merged = new ArrayList<>();
        try (Resources resources = resources(threads);
                Grant grant = resources.memory().grant("The sort")) {
            try (SpilledRuns runs = new SpilledRuns(resources, SourceSpec.of(SPEC), SPEC.schema(), grant)) {
                for (int run = 0; run < runCount; run++) {
                    Batch rows = randomRun(random, random.nextInt(maxRows), timeSpan, expected.size());
                    addTo(expected, rows);
                    runs.addRun(rows, sorter.inReplayOrder(rows), rows.size());
                }
                try (Feed feed = runs.merge(() -> BatchStep.NONE)) {
                    for (Batch rows = feed.next(); rows != null; rows = feed.next()) {
                        if (!merged.isEmpty()) {
                            assertThat(rows.longs(0).values()[0]).isGreaterThan((Long)
                                    merged.get(merged.size() - 1).get(0));
                        }
                        addTo(merged, rows);
                    }
                }
            }
            assertThat(resources.memory().usedBytes()).isZero();
        }
        expected.sort(Comparator.<List<Object>, Long>comparing(row -> (Long) row.get(0))
                .thenComparing(row -> (String) row.get(1)));
        assertThat(Arrays.mismatch(merged.toArray(), expected.toArray())).isEqualTo(-1);
    }

    @Test
    void onlyOldSpillsAreSweptAndNoLinkIsFollowed(@TempDir Path elsewhere) throws IOException {
        FileTime old = FileTime.from(Instant.now().minus(Duration.ofDays(3)));
        Path stale = Files.createDirectory(folder.resolve("ticklake-spill-1"));
        Path kept = Files.createFile(elsewhere.resolve("kept"));
        Files.createFile(stale.resolve("run.parquet"));
        if (!OS.WINDOWS.isCurrentOs()) {
            Files.createSymbolicLink(stale.resolve("link"), elsewhere);
        }
        Files.setLastModifiedTime(stale, old);
        Path recent = Files.createDirectory(folder.resolve("ticklake-spill-2"));
        Path unrelated = Files.setLastModifiedTime(Files.createDirectory(folder.resolve("ticklake-spill-notes")), old);

        try (Resources resources = resources(1)) {
            new SpillFile(resources).close();
        }

        assertThat(folder.toFile().listFiles()).containsExactlyInAnyOrder(recent.toFile(), unrelated.toFile());
        assertThat(kept).exists();
    }

    private Resources resources(int threads) {
        return new Resources(
                LakeOptions.defaults().threads(threads).memoryBytes(4 << 20).tempDir(folder), ReadHints.LOCAL);
    }

    private static Batch randomRun(Random random, int count, long timeSpan, long firstId) {
        Batch rows = new Batch(SPEC.schema());
        boolean odd = random.nextBoolean();
        for (int row = 0; row < count; row++) {
            rows.longs(0).add(random.nextLong(timeSpan) - timeSpan / 2);
            rows.bytes(1).add(("S" + random.nextInt(5)).getBytes(UTF_8));
            rows.longs(2).add(firstId + row);
            rows.longs(3)
                    .add(odd ? EXTREMES[random.nextInt(EXTREMES.length)] : random.nextLong() >> random.nextInt(64));
            rows.ints(4).add(odd ? random.nextInt() : 7);
            rows.longs(5)
                    .add(Double.doubleToRawLongBits(
                            odd && random.nextInt(20) == 0
                                    ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)]
                                    : random.nextInt(-999, 99_999) / 100.0));
            rows.bytes(6).add("x".repeat(random.nextInt(odd ? 30 : 2)).getBytes(UTF_8));
            if (odd && random.nextBoolean()) {
                rows.vector(3 + random.nextInt(4)).setNull(row);
            }
        }
        return rows;
    }

    /** Numbers as they are stored, so that doubles compare bit for bit. */
    private static void addTo(List<List<Object>> list, Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            List<Object> values = new ArrayList<>();
            for (int column = 0; column < rows.schema().size(); column++) {
                Vector vector = rows.vector(column);
                if (vector.isNull(row)) {
                    values.add("null");
                } else if (vector instanceof BytesVector text) {
                    values.add(text.pool().stringOf(text.ids()[row]));
                } else {
                    values.add(Values.stored(vector, row));
                }
            }
            list.add(values);
        }
    }
}
