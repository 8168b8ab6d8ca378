package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Usage;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CheckpointTest extends LogFixture {
    private static final String HINT = "t/_delta_log/_last_checkpoint";

    private final TableLog log = create();

    /** Advances by commits that each replace the only file. */
    private void advanceTo(long version) {
        TableLog other = reopen();
        while (other.known().version() < version) {
            LogState base = other.known();
            other.commit(change(base).remove(base.files()).add(List.of(file("f" + base.version() % 2)), base.spec()));
        }
    }

    private long requests(Runnable work) {
        Usage before = meter.usage();
        work.run();
        Usage used = meter.usage().minus(before);
        return used.gets() + used.lists() + used.puts() + used.deletes();
    }

    private long requestsToOpen(long expectedVersion) {
        return requests(() -> assertThat(TableLog.open(store, "t", clock, meter)
                        .orElseThrow()
                        .known()
                        .version())
                .isEqualTo(expectedVersion));
    }

    @Test
    void aCheckpointHoldsTheWholeState() {
        log.addColumn("é x", ColumnType.TIMESTAMP_NS);
        log.tag("v1", 1, Map.of());
        put(commitKey(3), foreignAdd("other%20engine", "{}").replace("\"2025-03-14\"", "null"));
        append(log, "a", "b");
        log.commit(change(log.known())
                .remove(List.of(file("a")))
                .identifiedBy(BatchIdentity.none().withIds(List.of("id")), null));
        IntStream.range(0, 5).forEach(i -> append(log, "f" + i));

        memory.delete(LongStream.range(0, 10).mapToObj(LogFixture::commitKey).toList(), meter);
        LogState loaded = reopen().known();
        assertThat(loaded.actions())
                .hasSize(12)
                .containsExactlyElementsOf(log.known().actions().toList());
        assertThat(loaded.time()).isEqualTo(log.known().time());
        assertThat(json(text(HINT)))
                .isEqualTo(json("{\"version\":10,\"size\":12,\"sizeInBytes\":"
                        + memory.get(checkpointKey(10), meter).length + "}"));
    }

    @Test
    void requestsDoNotGrowWithTheLog() {
        for (long version : new long[] {109, Boolean.getBoolean("ticklake.slow") ? 10_009 : 1009}) {
            advanceTo(version);
            assertThat(requestsToOpen(version)).isLessThanOrEqualTo(15);
            assertThat(requests(() -> assertThat(log.latest().version()).isEqualTo(version)))
                    .isLessThanOrEqualTo(25);
            assertThat(requests(() -> assertThat(
                                    log.at(version / 2).files().get(0).arrival().version())
                            .isEqualTo(version / 2)))
                    .isLessThanOrEqualTo(15);

            for (String hint : List.of("{\"version\":10}", "{\"version\":99999}", "{\"vers", "")) {
                put(HINT, hint);
                assertThat(requestsToOpen(version)).as(hint).isLessThanOrEqualTo(30);
            }
            memory.delete(List.of(HINT), meter);
            assertThat(requestsToOpen(version)).isLessThanOrEqualTo(30);
            append(log);
            assertThat(requests(() -> append(log))).isEqualTo(2);
        }
    }

    @Test
    void aDamagedCheckpointIsPassedOverAndReported() {
        advanceTo(25);
        byte[] sound = memory.get(checkpointKey(20), meter);
        byte[] flipped = sound.clone();
        flipped[40] ^= 1;
        for (byte[] damaged : List.of(new byte[0], Arrays.copyOf(sound, sound.length / 2), flipped)) {
            memory.delete(List.of(checkpointKey(20)), meter);
            memory.putIfAbsent(checkpointKey(20), damaged, meter);
            assertThat(reopen().known().files())
                    .singleElement()
                    .extracting(FileEntry::arrival)
                    .isEqualTo(new Arrival(25, 0));
            assertThat(log.audit().problems()).singleElement().asString().contains(checkpointKey(20), "damaged");
        }
    }

    @Test
    void aCheckpointAtOddsWithTheCommitsIsReported() {
        IntStream.range(0, 20).forEach(i -> append(log, "f" + i));
        assertThat(log.audit().problems()).isEmpty();
        memory.delete(List.of(checkpointKey(20)), meter);
        memory.putIfAbsent(checkpointKey(20), memory.get(checkpointKey(10), meter), meter);
        assertThat(log.audit().problems()).singleElement().asString().contains(checkpointKey(20), "does not agree");
    }

    @Test
    void aCheckpointThatVanishesUnderAReaderIsPassedOver() {
        advanceTo(25);
        store.beforeEachGet(key -> memory.delete(List.of(checkpointKey(20)), meter));
        assertThat(log.at(22).files().get(0).arrival()).isEqualTo(new Arrival(22, 0));
    }

    @Test
    void aWriterHeldWhileAnotherEngineCleansUpTheLogStillLandsInSight() {
        append(log, "a");
        store.beforeNextPut(() -> {
            advanceTo(25);
            memory.delete(
                    LongStream.range(0, 20).mapToObj(LogFixture::commitKey).toList(), meter);
            memory.delete(List.of(checkpointKey(10)), meter);
            clock.advance(Duration.ofSeconds(2));
        });

        assertThat(append(log, "held").version()).isEqualTo(26);
        assertThat(paths(reopen().known())).contains("held");
        assertThat(history(log)).extracting(Commit::version).startsWith(20L).hasSize(7);
        assertThatThrownBy(() -> log.at(19))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContaining("oldest version left is 20");
        assertThatThrownBy(this::create).isInstanceOf(AlreadyExistsException.class);
    }

    @Test
    void aCommitThatMayBeOutOfSightIsNeverReportedAsWon() {
        store.beforeNextPut(() -> {
            clock.advance(Duration.ofSeconds(2));
            advanceTo(25);
            memory.delete(
                    LongStream.range(0, 20).mapToObj(LogFixture::commitKey).toList(), meter);
        });

        assertThatThrownBy(() -> append(log, "held")).isInstanceOf(UnknownOutcomeException.class);
        assertThat(append(log, "again").version()).isEqualTo(26);
    }

    @Test
    void aWriterThatWasIdleWhileTheLogWasCleanedUpLandsInSight() {
        advanceTo(25);
        memory.delete(LongStream.range(0, 20).mapToObj(LogFixture::commitKey).toList(), meter);

        assertThat(append(log, "late").version()).isEqualTo(26);
        assertThat(keys(commitKey(1))).isEmpty();
    }

    @Test
    void anIdleReaderNoticesThatTheLogWasCleanedUp() {
        advanceTo(25);
        memory.delete(LongStream.range(0, 20).mapToObj(LogFixture::commitKey).toList(), meter);
        clock.advance(Duration.ofMinutes(1));
        assertThat(log.latest().version()).isEqualTo(25);
    }
}
