package io.ticklake.txlog.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.ticklake.Meter;
import io.ticklake.Vacuum;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.codec.FileCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs and checkpoints that Spark, delta-rs and Delta Kernel wrote. */
class ForeignLogTest {
    private final Meter meter = new Meter();
    private ObjectStore reference;
    private JsonNode expected;

    @BeforeEach
    void findReferenceData() throws IOException {
        String folder = System.getProperty("ticklake.referenceData", "");
        assumeFalse(folder.isEmpty(), "ticklake.referenceData is not set");
        reference = Stores.local(Path.of(folder, "delta"));
        expected = LogFixture.json(Files.readString(Path.of(folder, "delta", "expected.json")));
    }

    private TableLog open(ObjectStore store, String table) {
        return TableLog.open(store, table, Clock.systemUTC(), meter).orElseThrow();
    }

    /** A table's log in memory, with only the files that a test wants. */
    private ObjectStore copy(String table, java.util.function.Predicate<String> keep) {
        ObjectStore copy = Stores.memory();
        reference
                .list(table + "/_delta_log/", "", meter)
                .map(ObjectInfo::key)
                .filter(keep)
                .forEach(key -> copy.putIfAbsent(key, reference.get(key, meter), meter));
        return copy;
    }

    @Test
    void eachTableOpensWithItsFiles() {
        assertThat(expected.size()).isGreaterThan(10);
        expected.fieldNames().forEachRemaining(table -> {
            JsonNode facts = expected.get(table);

            TableLog log = open(reference, table);
            LogState state = log.known();
            assertThat(state.version())
                    .as(table)
                    .isEqualTo(facts.get("latest_version").asLong());
            assertThat(state.deltaSchema().flat().size())
                    .as(table)
                    .isEqualTo(facts.get("schema").size());
            assertThat(state.files())
                    .as(table)
                    .hasSize(facts.get("live_files").asInt())
                    .allSatisfy(file -> assertThat(Path.of(reference.locate(table + "/" + file.path())))
                            .hasSize(file.bytes()));
            assertThat(LogFixture.history(log)).hasSize((int) state.version() + 1);
            assertThatThrownBy(() -> log.vacuum(Vacuum.DEFAULTS.dryRun(true)))
                    .isInstanceOf(UnsupportedFeatureException.class);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "basic-with-inserts-deletes-checkpoint",
                "multi-part-checkpoint",
                "only-checkpoint-files",
                "python-0.25.5-checkpoint",
                "dv-partitioned-with-checkpoint",
                "v2-checkpoint-json"
            })
    void aCheckpointGivesTheSameStateAsTheCommits(String table) {
        LogState fromCommits =
                open(copy(table, key -> key.matches(".*\\d{20}\\.json")), table).known();
        LogState fromCheckpoint = open(copy(table, key -> !key.endsWith("00000000000000000000.json")), table)
                .known();
        assertThat(fromCheckpoint.files()).isNotEmpty().isEqualTo(fromCommits.files());
        assertThat(fromCheckpoint.definition().metadata())
                .isEqualTo(fromCommits.definition().metadata());
    }

    @Test
    void aCheckpointThatLacksAPartIsNotUsed() {
        String table = "multi-part-checkpoint";
        assertThat(open(copy(table, key -> !key.contains("0000000002.0000000002")), table)
                        .known()
                        .files())
                .hasSize(10);
    }

    @Test
    void statisticsStoredAsAStructAreRead() {
        LogFolder folder = new LogFolder(reference, "v1-single-part-struct-stats-only", meter);
        List<Long> rows = new ArrayList<>();
        Checkpoint.newestFirst(folder.list(0, Long.MAX_VALUE)).get(0).read(folder, action -> {
            if (action instanceof AddFile add) {
                rows.add(FileCodec.rows(add));
                assertThat(add.stats()).contains("\"minValues\":{\"id\":");
            }
        });
        assertThat(rows.stream().mapToLong(count -> count).sum())
                .isEqualTo(expected.at("/" + folder.tableKey() + "/rows").asLong());
    }
}
