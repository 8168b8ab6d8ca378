package io.ticklake.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.TickCursor;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.error.CancelledException;
import io.ticklake.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The size limit, damage, rights, and readers that meet. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs modes, and deletes files that are open")
class CacheFolderTest extends CacheFixture {
    /** Three of the days fit. */
    private static final long SMALL = 1_300_000;

    private long hashWithoutCache() {
        try (TickCursor ticks = plain.scan("t").replay()) {
            assertThat(ticks.next()).isTrue();
            return Study.hashOfRest(ticks);
        }
    }

    @Test
    void aReplayThatIsLargerThanTheLimitKeepsItsFirstDays() {
        days(6);
        cached = openCached(SMALL);
        expect(0, 6);
        expect(3, 3);
        expect(3, 3);
        expect(3, 0, scan -> scan.until(Study.open(3)));
        assertThat(cache.bytes()).isLessThanOrEqualTo(SMALL);
    }

    @Test
    void aReplayDoesNotEvictTheEntriesThatItHasYetToReach() {
        days(6);
        cached = openCached(SMALL);
        expect(0, 3, scan -> scan.from(Study.open(3)));
        expect(3, 3);
    }

    @Test
    void theEntryThatWasUsedLongestAgoGoesFirst() {
        days(4);
        cached = openCached(SMALL);
        expect(0, 3, scan -> scan.until(Study.open(3)));
        expect(1, 0, scan -> scan.until(Study.open(1)));
        expect(0, 1, scan -> scan.from(Study.open(3)));

        expect(1, 0, scan -> scan.until(Study.open(1)));
        expect(2, 0, scan -> scan.from(Study.open(2)));
        assertThat(cache.entries()).hasSize(3);
    }

    @Test
    void damageThatIsFoundAfterRowsWereHandedOnChangesNothingAndIsRepaired() throws IOException {
        days(2);
        expect(0, 2);
        Path entry = cache.entries().get(0);
        CacheFiles.flip(entry, Files.size(entry) * 2 / 3);

        expect(2, 1);
        expect(1, 1);
        expect(2, 0);
    }

    @Test
    void anEntryMayBeCutShortWhileItIsRead() throws IOException {
        days(2);
        expect(0, 2);
        try (TickCursor ticks = cached.scan("t").replay()) {
            assertThat(ticks.next()).isTrue();
            CacheFiles.cut(cache.entries().get(0), 10);
            assertThat(Study.hashOfRest(ticks)).isEqualTo(hashWithoutCache());
        }
    }

    @Test
    void theFolderMayBeDeletedWhileItIsReadAndWritten() {
        days(3);
        expect(0, 2, scan -> scan.until(Study.open(2)));
        try (TickCursor reading = cached.scan("t").replay();
                TickCursor writing = cached.scan("t").select("price").replay()) {
            assertThat(reading.next() && writing.next()).isTrue();
            cache.delete();
            assertThat(Study.hashOfRest(writing)).isEqualTo(hashWithoutCache());
            assertThat(Study.hashOfRest(reading)).isEqualTo(hashWithoutCache());
        }
        run(scan -> scan);
        expect(3, 0);
    }

    @Test
    void aFolderThatCannotBeMadeOnlyCostsTime() throws IOException {
        days(1);
        Path below = Files.createFile(folder.resolve("file")).resolve("cache");
        cached = open(LakeOptions.defaults().replayCache(below, LARGE));
        expect(0, 0);
    }

    @Test
    void badOptionsAreRefused() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> open(LakeOptions.defaults().replayCache(file, LARGE)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(file + " is a file");
        assertThatThrownBy(() -> LakeOptions.defaults().replayCache(folder, 10))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("at least 1 MiB, not 10 bytes");
    }

    @Test
    void everythingIsPrivate() throws IOException {
        days(1);
        expect(0, 1);
        try (TickCursor writing = cached.scan("t").select("price").replay()) {
            assertThat(writing.next()).isTrue();
            try (Stream<Path> paths = Files.walk(cache.folder())) {
                assertThat(paths.toList())
                        .hasSize(7)
                        .allSatisfy(
                                path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                                        .endsWith("------"));
            }
        }
    }

    @Test
    void itsBuffersAreChargedAndAnInterruptSparesTheEntry() {
        days(1);
        expect(0, 1);
        try (TickCursor ticks = cached.scan("t").replay()) {
            assertThat(ticks.next()).isTrue();
            assertThat(BulkAccess.of(cached).resources().memory().usedBytes()).isBetween(200_000L, 1_000_000L);
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> Study.hashOfRest(ticks)).isInstanceOf(CancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        expect(1, 0);
    }

    @Test
    void aTableCanBeMergedWithItself() {
        days(3);
        Replay.Fingerprint expected =
                Replay.of(plain.scan("t"), plain.scan("t")).fingerprint();
        assertThat(Replay.of(cached.scan("t"), cached.scan("t")).fingerprint()).isEqualTo(expected);
        expect(3, 0);
    }

    @Test
    void threadsThatStartTogetherShareTheWork() throws Exception {
        days(4);
        int threads = 8;
        Callable<Study.Run> replay = () -> Study.run(cached.scan("t"));
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        List<Future<Study.Run>> runs = pool.invokeAll(Collections.nCopies(threads, replay));
        pool.shutdown();

        Replay.Fingerprint expected = Study.run(plain.scan("t")).ticks();
        for (Future<Study.Run> run : runs) {
            assertThat(run.get().ticks()).isEqualTo(expected);
        }
        // On a machine that stalls, some stop waiting for the writer.
        assertThat(cached.usage().replayCacheHits()).isPositive();
        assertThat(cached.usage().replayCacheHits() + cached.usage().replayCacheMisses())
                .isEqualTo(4L * threads);
        expect(4, 0);
    }
}
