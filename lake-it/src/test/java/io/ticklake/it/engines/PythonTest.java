package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.engine.TickLake;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Programs;
import io.ticklake.it.Project;
import io.ticklake.it.Rows;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** delta-rs, by both its read paths, and Polars against our tables. TICKLAKE_PYTHON names a Python that has them. */
@Tag("engines")
class PythonTest {
    private static final String PYTHON = System.getenv().getOrDefault("TICKLAKE_PYTHON", "python3");
    private static final String SCRIPT = Project.ROOT
            .resolve("lake-it/src/test/resources/engines/delta_peers.py")
            .toString();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"DAY", "DAY_AND_SYMBOL"})
    void theyReadTheSameRowsAfterCheckpointCompactionAndVacuum(Partitioning partitioning) throws Exception {
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            SharedTable shared = new SharedTable(lake, folder, "ticks", partitioning);
            assertTheyRead(
                    shared, duck, shared.table.snapshot().version(), shared.checkpoint(), shared.correctAndCompact());
            shared.outgrowCheckpoints();
            shared.vacuum();
            assertTheyRead(
                    shared,
                    duck,
                    shared.table.tags().get(SharedTable.TAG),
                    shared.table.snapshot().version());
        }
    }

    @Test
    void weReadWhatDeltaRsWritesAndCompactItBackIntoOrder() throws Exception {
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            SharedTable shared = new SharedTable(lake, folder, "ticks", Partitioning.DAY);
            long base = shared.table.snapshot().version();
            Programs.run(new ProcessBuilder(PYTHON, SCRIPT, "write", shared.folder.toString()));
            shared.assertOthersWritesAreRead(duck, base);
            assertTheyRead(shared, duck, shared.table.snapshot().version());
        }
    }

    @Test
    void weWriteAgainOnceDeltaRsHasSwitchedTheChangeFeedOff() throws Exception {
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            SharedTable shared = new SharedTable(lake, folder, "ticks", Partitioning.DAY);
            Programs.run(new ProcessBuilder(PYTHON, SCRIPT, "change-feed", shared.folder.toString(), "true"));
            assertThatThrownBy(shared::correctAndCompact).hasMessageContaining("changeDataFeed");

            Programs.run(new ProcessBuilder(PYTHON, SCRIPT, "change-feed", shared.folder.toString(), "false"));
            shared.correctAndCompact();
            assertTheyRead(shared, duck, shared.checkpoint());
        }
    }

    @Test
    void theDocumentedExampleReadsATagToTheNanosecond() throws Exception {
        DocumentedLake.create(folder);
        String check = """
                for frame in (in_pandas, in_polars.to_pandas()):
                    print(*(time.value for time in frame["ts"]))
                """;
        String times = DocumentedLake.OPEN_NANOS + " " + (DocumentedLake.OPEN_NANOS + 1);
        assertThat(Programs.run(new ProcessBuilder(
                                PYTHON, "-c", DocumentedLake.example("python", "DeltaTable", folder) + check))
                        .lines())
                .containsExactly(times, times);
    }

    @Test
    void theDocumentedExampleRefusesATagThatIsNotThere() throws Exception {
        DocumentedLake.create(folder);
        String mistyped = DocumentedLake.example("python", "DeltaTable", folder).replace("study-7", "study7");
        assertThatThrownBy(() -> Programs.run(new ProcessBuilder(PYTHON, "-c", mistyped)))
                .hasMessageContaining("has no tag study7");
    }

    @Test
    void weReadWhatDeltaRsConvertsAndItsBinaryPartitions() throws Exception {
        Programs.run(new ProcessBuilder(PYTHON, SCRIPT, "convert", folder.toString()));
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            assertThat(Rows.scanned(lake.scan("converted")))
                    .hasSize(2)
                    .isEqualTo(DuckDb.rows(duck, "FROM '" + folder.resolve("read.parquet") + "'"));
            assertThat(Rows.scanned(lake.scan("binary")))
                    .containsExactlyInAnyOrder(List.of(1L, "6162"), List.of(2L, "ff00"));
        }
    }

    private void assertTheyRead(SharedTable shared, Connection duck, long... versions) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                PYTHON,
                SCRIPT,
                "read",
                shared.folder.toString(),
                folder.toString(),
                LongStream.of(versions).mapToObj(Long::toString).collect(Collectors.joining(","))));
        command.addAll(SharedTable.CONDITIONS);
        Programs.run(new ProcessBuilder(command));
        for (long version : versions) {
            for (int i = 0; i < SharedTable.CONDITIONS.size(); i++) {
                for (String reader : List.of("sql", "arrow", "polars")) {
                    shared.assertWasRead(
                            duck,
                            "'" + folder.resolve(reader + "-" + version + "-" + i + ".parquet") + "'",
                            version,
                            SharedTable.CONDITIONS.get(i));
                }
            }
        }
    }
}
