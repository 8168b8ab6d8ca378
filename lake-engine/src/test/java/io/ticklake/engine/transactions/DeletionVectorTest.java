package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Coverage;
import io.ticklake.Diff;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Snapshot;
import io.ticklake.Tail;
import io.ticklake.TickCursor;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Another engine deletes rows of one of our tables by deletion vectors. */
class DeletionVectorTest extends FeatureFixture {
    @BeforeEach
    void switchOn() {
        commitForeign(protocol("deletionVectors"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyReadLeavesOutTheDeletedRowsOfItsVersion(boolean inline, @TempDir Path cache) {
        append(0, 300);
        append(1, 200);
        Random random = new Random(inline ? 1 : 2);
        Map<Long, List<Tick>> versions = new TreeMap<>(Map.of(table.snapshot().version(), List.copyOf(expected)));
        // Scattered rows, then whole row groups, and at last a whole file.
        Set<Long> early = expected.stream()
                .filter(tick -> tick.time().isBefore(Tick.at(0, 3)))
                .map(Tick::id)
                .collect(Collectors.toSet());
        Set<Long> some = random.longs(100, 0, 500).boxed().collect(Collectors.toSet());
        for (LongPredicate ids : List.<LongPredicate>of(some::contains, early::contains, id -> id >= 300)) {
            deleteByVector(inline, ids);
            versions.put(table.snapshot().version(), List.copyOf(expected));
        }
        try (Lake cached = cachedLake(cache)) {
            versions.forEach((version, ticks) -> {
                Snapshot snapshot = cached.table("t").at(version);
                assertThat(Tick.replay(snapshot)).isEqualTo(Tick.inReplayOrder(ticks));
                assertThat(snapshot.scan().count()).isEqualTo(ticks.size());
                assertThat(snapshot.scan().coverage(Duration.ofHours(1)).days().stream()
                                .mapToLong(Coverage.Day::rows)
                                .sum())
                        .isEqualTo(ticks.size());
                assertThat(snapshot.scan().explain().candidateRows()).isEqualTo(ticks.size());
                assertThat(snapshot.files().stream()
                                .mapToLong(Snapshot.DataFile::rows)
                                .sum())
                        .isEqualTo(ticks.size());
                assertThat(snapshot.files().stream()
                                .mapToLong(Snapshot.DataFile::deletedRows)
                                .sum())
                        .isEqualTo(500 - ticks.size());
                assertThat(snapshot.scan().where("size > 2").count())
                        .isEqualTo(
                                ticks.stream().filter(tick -> tick.size() > 2).count());
                Instant from = Tick.at(0, 4);
                assertThat(snapshot.scan()
                                .where(Filter.greater("ts", from.minusMillis(1)))
                                .count())
                        .isEqualTo(ticks.stream()
                                .filter(tick -> !tick.time().isBefore(from))
                                .count());
                try (TickCursor cursor = snapshot.scan()
                        .where("symbol = 'S1' AND size < 4")
                        .select("id", "size")
                        .replay()) {
                    assertThat(Tick.drain(cursor))
                            .isEqualTo(Tick.inReplayOrder(ticks.stream()
                                    .filter(tick -> tick.symbol().equals("S1") && tick.size() < 4)
                                    .toList()));
                }
            });
        }
        assertThat(table.verify().problems()).isEmpty();
        assertThat(table.verify().files()).isEqualTo(2);
    }

    @Test
    void tightBoundsMayLeaveOutWholeRowGroups() {
        append(0, 300);
        Set<Long> early = expected.stream()
                .filter(tick -> tick.time().isBefore(Tick.at(0, 3)))
                .map(Tick::id)
                .collect(Collectors.toSet());
        deleteByVector(true, early::contains);
        String wide = actionIn(3, "add");
        assertThat(wide).contains("T00:00:00.000Z");
        commitForeign(wide.replace("T00:00:00.000Z", "T00:00:03.000Z").replace("ticklake.bounds", "unused"));
        assertRows();
        assertThat(table.scan().where("ts > '2025-03-10T00:00:02.5Z'").count()).isEqualTo(expected.size());
    }

    @Test
    void diffTailAndHistorySeeACorrectionAndNoNewRow() {
        long appended = append(0, 100).version();
        Tail tail = table.tail(appended + 1);
        deleteByVector(false, id -> id < 10);

        Diff diff = table.diff(appended, appended + 1);
        assertThat(List.of(diff.rowsAdded(), diff.rowsRemoved(), diff.rowsReordered()))
                .containsExactly(0L, 10L, 0L);
        assertThat(table.diff(appended + 1, appended).rowsAdded()).isEqualTo(10);
        Tail.Update update = tail.poll().orElseThrow();
        assertThat(update.commit().rowsAdded()).isZero();
        assertThat(update.newTicks().count()).isZero();
        assertThat(update.corrected()).isTrue();
    }

    @Test
    void ourWritesKeepTheRowsDeletedAndARestoreBringsThemBack() {
        long whole = append(0, 120).version();
        List<Tick> all = List.copyOf(expected);
        deleteByVector(false, id -> id % 3 == 0);
        List<Tick> thinned = List.copyOf(expected);
        table.delete(Filter.equal("size", 1));
        expected.removeIf(tick -> tick.size() == 1);
        assertRows();

        table.restore(whole + 1);
        assertThat(Tick.replay(other().snapshot())).isEqualTo(Tick.inReplayOrder(thinned));
        table.restore(whole);
        assertThat(Tick.replay(other().snapshot())).isEqualTo(Tick.inReplayOrder(all));
        table.restore(whole + 1);
        assertThat(table.compact()).isPresent();
        assertThat(table.snapshot().files())
                .extracting(Snapshot.DataFile::deletedRows)
                .containsExactly(0L);
        assertThat(Tick.replay(other().snapshot())).isEqualTo(Tick.inReplayOrder(thinned));

        commitForeign(protocol());
        assertThatThrownBy(() -> table.restore(whole + 1))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("deletionVectors");
    }

    @Test
    void aCompactionThatAVectorOvertakesDoesNotBringItsRowsBack() {
        append(0, 20);
        append(0, 20);
        store.beforeNext(InterceptedStore.Kind.COMMIT, () -> deleteByVector(true, id -> id < 5));
        table.compact();
        assertThat(expected).hasSize(35);
        assertRows();
    }

    @Test
    void vacuumKeepsTheVectorsOfLiveAndTaggedVersionsAcrossOurCheckpoints() {
        append(0, 60);
        append(1, 60);
        String expired = deleteByVector(false, id -> id % 7 == 0);
        String tagged = deleteByVector(false, id -> id % 5 == 0);
        table.snapshot().tag("study");
        List<Tick> studied = Tick.inReplayOrder(expected);
        String shared = deleteByVector(false, id -> id % 3 == 0);
        // The second file goes on using the file of vectors that the first now leaves.
        String latest = deleteByVector(false, id -> id == 1);
        IntStream.range(0, 5).forEach(i -> append(2, 1));
        assertThat(keys("t/_delta_log/")).anyMatch(key -> key.endsWith("10.checkpoint.parquet"));

        assertThat(other().vacuum(ALL).files()).containsExactly(expired.substring(2));
        assertRows();
        assertThat(Tick.replay(other().at("study"))).isEqualTo(studied);
        assertThat(other().verify().problems()).isEmpty();

        table.untag("study");
        table.compact();
        assertThat(other().vacuum(ALL).files()).contains(tagged.substring(2), shared.substring(2), latest.substring(2));
        assertRows();
        assertThat(storedFiles()).containsExactlyInAnyOrderElementsOf(liveFiles());
    }

    @Test
    void aMissingVectorFailsReadsTagsAndVerify() {
        append(0, 20);
        String key = deleteByVector(false, id -> id < 5);
        memory.delete(List.of(key), new Meter());
        assertThatThrownBy(this::assertRows)
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining(key);
        assertThatThrownBy(() -> table.snapshot().tag("study")).hasMessageContaining(key);
        assertThat(table.verify().problems()).singleElement().asString().contains(key);
    }

    @Test
    void dropDeletesTheVectors() {
        append(0, 20);
        deleteByVector(false, id -> id < 5);
        lake.dropTable("t");
        assertThat(keys("t/")).isEmpty();
    }

    @Test
    void everyChangedByteAndEveryCutOfAVectorsFileIsFound() {
        append(0, 20);
        String key = deleteByVector(false, id -> id % 4 == 0);
        byte[] sound = memory.get(key, new Meter());
        for (int place = 1; place < sound.length; place++) {
            byte[] changed = sound.clone();
            changed[place] ^= 4;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(sound, place))) {
                put(key, damaged);
                assertThatThrownBy(this::assertRows)
                        .isInstanceOf(CorruptDataException.class)
                        .hasMessageContaining(key);
            }
        }
    }

    @Test
    void aChangedInlineVectorDeletesAsManyRowsAsTheLogSaysOrIsRefused() {
        append(0, 40);
        int refused = 0;
        for (byte[] sound : List.of(vectorOf(1, 5, 9, 20, 30, 31), vectorOf(3, 4, 5, 6, 7, 8))) {
            for (int place = 0; place < sound.length; place++) {
                byte[] changed = sound.clone();
                changed[place] ^= (byte) (place % 2 == 0 ? 0x08 : 0xff);
                attach("i", z85(changed), changed.length, 6);
                try {
                    assertThat(Tick.replay(table.snapshot())).hasSize(34);
                } catch (CorruptDataException e) {
                    assertThat(e).hasMessageContaining("deletion vector");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(50);
    }

    @Test
    void theProtocolsInlineExampleIsRead() {
        append(0, 30);
        List<Long> ids = idsIn(dataKeys().get(0));
        attach("i", "wi5b=000010000siXQKl0rr91000f55c8Xg0@@D72lkbi5=-{L", 40, 6);
        IntStream.of(3, 4, 7, 11, 18, 29).forEach(row -> expected.removeIf(tick -> tick.id() == ids.get(row)));
        assertRows();
    }

    @ParameterizedTest
    @CsvSource({
        "u, ../t2/AAAAAAAAAAAAAAAAAAAA",
        "u, /t2/AAAAAAAAAAAAAAAAAAAA",
        "p, ../t2/v.bin",
        "p, %2E%2E/t2/v.bin",
        "p, file:/t2/v.bin",
        "p, other://t2/v.bin"
    })
    void noPathLeadsOutOfTheTable(String type, String path) {
        append(0, 5);
        attach(type, path, 34, 1);
        assertThatThrownBy(this::assertRows)
                .isInstanceOf(TickLakeException.class)
                .hasMessageMatching(".*(outside|not a path inside) its folder.*");
    }

    @ParameterizedTest
    @CsvSource({"x, abc, 1", "u, short, 1", "i, ~~~~~, 1", "i, 00000, -1", "i, 00000, 6"})
    void aMalformedDescriptorIsRefused(String type, String text, long rows) {
        append(0, 5);
        attach(type, text, 4, rows);
        assertThatThrownBy(this::assertRows)
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("deletion vector");
    }
}
