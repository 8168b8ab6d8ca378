package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Vacuum;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.FileEntry;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A v2 checkpoint of version 10 stands in for the commits. Our own checkpoint serves as its sidecar, of which only file actions count. */
class SidecarTest extends LogFixture {
    private static final String MANIFEST =
            "t/_delta_log/00000000000000000010.checkpoint.80a083e8-7026-4e79-81be-64bd76c43a11.json";
    private static final String SIDECAR = "t/_delta_log/_sidecars/s.parquet";

    private byte[] sidecar;
    private String definition;

    @BeforeEach
    void replaceTheLogsStart() {
        TableLog log = create();
        IntStream.range(0, 10).forEach(i -> append(log, List.of(upload())));
        sidecar = memory.get(checkpointKey(10), meter);
        definition =
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[\"v2Checkpoint\"],\"writerFeatures\":[\"v2Checkpoint\"]}}\n"
                        + "{\"metaData\":" + actions(0, "metaData").get(0) + "}\n";
        memory.delete(
                keys("t/_delta_log/").stream()
                        .filter(key -> !key.equals(commitKey(10)))
                        .toList(),
                meter);
    }

    private void append(TableLog log, List<FileEntry> files) {
        append(log, log.known(), files);
    }

    private void checkpoint(String path, byte[] content, long bytes, int files) {
        memory.putIfAbsent(SIDECAR, content, meter);
        put(
                MANIFEST,
                "{\"checkpointMetadata\":{\"version\":10,\"tags\":{\"numOfAddFiles\":\"" + files + "\"}}}\n"
                        + "{\"sidecar\":{\"path\":\"" + path + "\",\"sizeInBytes\":" + bytes
                        + ",\"modificationTime\":1}}\n" + definition);
    }

    private void assertRefused(String... words) {
        assertThatThrownBy(this::reopen)
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void itIsReadWrittenAfterAndSparedByVacuum() {
        checkpoint("s.parquet", sidecar, sidecar.length, 10);
        TableLog log = reopen();
        assertThat(log.known().files()).hasSize(10);
        log.tag("study", 10, Map.of());
        IntStream.range(0, 20).forEach(i -> overwrite(log));
        assertThat(log.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true))
                        .files())
                .hasSize(19);
        assertThat(reopen().at("study").files()).hasSize(10);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../s.parquet",
                "..%2F..%2Fs.parquet",
                "/s.parquet",
                "other://t/_delta_log/_sidecars/s.parquet",
                "a/s.parquet",
                ".."
            })
    void noPathLeadsOutOfTheFolderOfSidecars(String path) {
        checkpoint(path, sidecar, sidecar.length, 10);
        assertRefused(MANIFEST, "is no Parquet file in _delta_log/_sidecars");
    }

    @Test
    void aMissingSidecarIsNamed() {
        checkpoint("gone.parquet", sidecar, sidecar.length, 10);
        assertRefused("gone.parquet is missing");
    }

    @Test
    void aCutSidecarIsNamed() {
        checkpoint("s.parquet", Arrays.copyOf(sidecar, 100), sidecar.length, 10);
        assertRefused(SIDECAR, "100 bytes");
    }

    @Test
    void aChangedSidecarIsNamed() {
        sidecar[sidecar.length - 20] ^= 1;
        checkpoint("s.parquet", sidecar, sidecar.length, 10);
        assertRefused(SIDECAR, "damaged");
    }

    @Test
    void aLostPointerIsNoticed() {
        checkpoint("s.parquet", sidecar, sidecar.length, 15);
        assertRefused(MANIFEST, "10 of the 15 files");
    }
}
