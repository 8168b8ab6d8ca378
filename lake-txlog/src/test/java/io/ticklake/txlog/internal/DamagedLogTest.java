package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Vacuum;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.TickLakeException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.parquet.internal.records.RecordWriter;
import io.ticklake.store.Upload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that was damaged, or written to mislead, ends in a typed error: never in a hang, lost rows or a deletion. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedLogTest extends LogFixture {
    private static final Vacuum ALL = Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true);

    private final TableLog log = create();

    private static String remove(String uri) {
        return "{\"remove\":{\"path\":\"" + uri + "\"}}\n";
    }

    private void assertRefused(String... words) {
        assertThatThrownBy(() -> reopen().known().files())
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void aCommitThatHasLostAnActionIsRefused() {
        append(log, "a", "b");
        String sound = text(commitKey(1));

        put(commitKey(1), sound.substring(0, sound.lastIndexOf("{\"add\"")));
        assertRefused(commitKey(1), "1 of the 2 actions");
        put(commitKey(1), sound.replaceFirst("\"add\"", "\"ade\""));
        assertRefused(commitKey(1), "1 of the 2 actions");
    }

    @Test
    void aCommitWithAChangedDigitIsRefused() {
        append(log, "a");
        put(commitKey(1), text(commitKey(1)).replace("\"size\":100", "\"size\":101"));

        assertRefused(commitKey(1), "checksum");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"add\":\"a\"}",
                "{\"remove\":[]}",
                "{\"txn\":{\"appId\":\"a\",\"version\":1e99999999}}",
                "{\"txn\":{\"appId\":\"a\",\"version\":18446744073709551617}}",
                "{\"protocol\":{\"minReaderVersion\":4294967297,\"minWriterVersion\":2}}"
            })
    void anActionOfTheWrongShapeIsRefused(String line) {
        put(commitKey(1), line);

        assertRefused(commitKey(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../u/f.parquet", "%2E%2E/u/f.parquet", "a/../../u/f.parquet", "%2Fu/f.parquet", ""})
    void aPathThatLeavesTheFolderIsNeitherReadNorDeleted(String uri) {
        put("u/f.parquet", "another table's");
        put(commitKey(1), foreignAdd(uri, "{}"));
        assertRefused("'" + uri + "'", "inside its folder");

        put(commitKey(2), remove(uri));
        assertThat(log.vacuum(ALL).files()).isEmpty();
        assertThat(keys("u/")).hasSize(1);
    }

    @Test
    void aRemoveTakesNeitherALiveFileUnderAnotherSpellingNorOneThatIsNotData() {
        put("t/live.parquet", "rows");
        put("t/notes.txt", "text");
        put(commitKey(1), remove("live.parquet") + remove("notes.txt"));
        put(commitKey(2), foreignAdd("file:///another/mount/t/live.parquet", "{}"));

        assertThat(log.vacuum(ALL).files()).isEmpty();
    }

    @Test
    void aPathThatIsNoUriIsReportedFromBehindACheckpoint() {
        IntStream.range(0, 11).forEach(i -> append(log, "f" + i));
        put(commitKey(3), remove("%zz"));

        assertThat(reopen().audit().problems()).first().asString().contains("%zz");
    }

    @Test
    void aBoundOfTheWrongKindRulesNothingOut() {
        String bounds = "\"tags\":{\"ticklake.bounds\":\"{\\\"ts\\\":[\\\"00\\\",null,0],\\\"symbol\\\":[1,2,0]}\"},";
        put(commitKey(1), foreignAdd("a", "{}").replace("\"path\"", bounds + "\"path\""));

        assertThat(log.latest().files().get(0).stats())
                .containsOnlyKeys("ts", "symbol")
                .allSatisfy((column, stats) -> assertThat(stats).isEqualTo(new ColumnStats(null, null, 0, false)));
    }

    @Test
    void aHorizonFromTheFutureOrANegativeRetentionExpiresNothing() {
        overwrite(log);
        overwrite(log);
        List<String> stored = keys("t/date=");
        String metadata = "{\"metaData\":" + actions(0, "metaData").get(0) + "}";

        for (String line : List.of(
                "{\"txn\":{\"appId\":\"ticklake.horizon\",\"version\":99}}", metadata.replace("PT168H", "PT-1H"))) {
            put(commitKey(3), line);

            assertThatThrownBy(() -> reopen().vacuum(Vacuum.DEFAULTS)).isInstanceOf(CorruptDataException.class);
            assertThat(reopen().at(3).files()).hasSize(1);
            assertThat(keys("t/date=")).isEqualTo(stored);
        }
    }

    @Test
    void aStrayFileWithAHugeVersionIsAGap() {
        IntStream.range(0, 10).forEach(i -> append(log, "f" + i));
        long far = 999_999_999_999_999_999L;

        put(commitKey(far), "{}");
        assertRefused(commitKey(11), "missing");

        memory.delete(List.of(commitKey(far)), meter);
        memory.putIfAbsent(checkpointKey(far), memory.get(checkpointKey(10), meter), meter);
        assertThat(reopen().audit().problems()).first().asString().contains(commitKey(11), "missing");
        assertThatThrownBy(() -> history(reopen())).isInstanceOf(TickLakeException.class);
    }

    @Test
    void aCheckpointWhoseFooterMisnamesItsAddsIsPassedOver() {
        IntStream.range(0, 10).forEach(i -> append(log, "f" + i));
        String sound = new String(memory.get(checkpointKey(10), meter), ISO_8859_1);
        memory.delete(List.of(checkpointKey(10)), meter);
        memory.putIfAbsent(
                checkpointKey(10), sound.replaceFirst("\3add", "\3ade").getBytes(ISO_8859_1), meter);

        assertThat(reopen().known().files()).hasSize(10);
        assertThat(log.audit().problems()).singleElement().asString().contains("checksum");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100_001})
    void aCheckpointWithoutActionsIsPassedOver(int rows) {
        IntStream.range(0, 10).forEach(i -> append(log, "f" + i));
        try (Upload upload = memory.upload(checkpointKey(10), meter);
                RecordWriter writer =
                        new RecordWriter("message m { optional group txn { optional int64 version; } }", upload)) {
            IntStream.range(0, rows).forEach(row -> writer.write(Map.of()));
            writer.finish();
            upload.finish();
        }

        assertThat(reopen().known().files()).hasSize(10);
        assertThat(log.audit().problems())
                .singleElement()
                .asString()
                .contains(checkpointKey(10), rows == 0 ? "lacks the protocol" : "hold no action");
    }
}
