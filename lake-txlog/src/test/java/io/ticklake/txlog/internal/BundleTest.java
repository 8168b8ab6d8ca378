package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Vacuum;
import io.ticklake.internal.DataFileNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A table whose state is too large for a checkpoint at every tenth version. */
class BundleTest extends LogFixture {
    private final TableLog log = create();

    @BeforeEach
    void commitManyFilesAndThenAFewAtATime() {
        append(
                log,
                log.known(),
                Stream.generate(() -> file(DataFileNames.newName()))
                        .limit(12_000)
                        .toList());
        TableLog second = reopen();
        IntStream.rangeClosed(2, 195).forEach(version -> append(version % 7 == 0 ? second : log, "f" + version));
    }

    private static String bundleKey(long version) {
        return commitKey(version).replace(".json", ".ticklake.gz");
    }

    private void assertOpens() {
        assertThat(reopen().known().files()).isEqualTo(log.latest().files());
        assertThat(paths(reopen().at(171))).hasSize(12_170).endsWith("f171");
    }

    @Test
    void aReaderNeedsOneCheckpointTwoBundlesAndTheLastCommits() {
        List<String> read = new ArrayList<>();
        store.beforeEachGet(read::add);

        TableLog.open(store, "t", clock, meter);

        assertThat(read)
                .filteredOn(key -> !key.endsWith(".json"))
                .containsExactly("t/_delta_log/_last_checkpoint", checkpointKey(10), bundleKey(190), bundleKey(160));
        assertThat(read).filteredOn(key -> key.endsWith(".json")).hasSize(6);
        assertOpens();
        assertThat(log.audit().problems()).isEmpty();
    }

    @Test
    void aBundleThatIsMissingDamagedOrOfAnotherHistoryCostsOnlyRequests() {
        byte[] sound = memory.get(bundleKey(160), meter);
        byte[] flipped = sound.clone();
        flipped[sound.length / 2] ^= 1;
        LogFolder folder = new LogFolder(memory, "t", meter);
        byte[] alien = text(commitKey(7)).getBytes(UTF_8);
        for (Runnable damage : List.<Runnable>of(
                () -> folder.put(bundleKey(160), flipped),
                () -> folder.put(bundleKey(160), Arrays.copyOf(sound, sound.length - 5)),
                () -> folder.put(bundleKey(160), memory.get(bundleKey(80), meter)),
                () -> new Bundle(160, List.of(alien)).write(folder),
                () -> memory.delete(List.of(bundleKey(160)), meter))) {
            damage.run();
            assertOpens();
        }
    }

    @Test
    void vacuumKeepsTheBundlesThatATagNeedsAndNoOthers() {
        IntStream.range(0, 500).forEach(i -> append(log));
        log.commit(change(log.known()).remove(log.known().files().subList(0, 12_000)));
        log.known().files().forEach(file -> put("t/" + file.path(), "rows"));
        log.tag("study", 696, Map.of());
        IntStream.range(0, 400).forEach(i -> append(log));
        log.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
        List<String> kept = keys("t/_delta_log/0").stream()
                .filter(key -> !key.endsWith(".json"))
                .toList();

        assertThat(kept).filteredOn(key -> key.contains("checkpoint")).hasSize(2);
        assertThat(kept).doesNotContain(bundleKey(190), bundleKey(700));
        assertThat(paths(reopen().at("study"))).hasSize(194);
    }
}
