package io.ticklake.cli;

import static io.ticklake.cli.ResultsTest.fieldsOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code status} and {@code maintain}. */
class OperatingCommandsTest {
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    @TempDir
    Path folder;

    private Path lake;

    @BeforeEach
    void fillTheLake() throws IOException {
        lake = folder.resolve("lake");
        load("trades", "price", "1.5", 100, 0);
        load("quotes", "bid", "1.5", 200, 3);
        load("universe", "member", "true", 4000, 400);
    }

    @Test
    void statusExitsWithOneIfAChosenTableIsStale() {
        Run stale = Run.of("status", lake, "--max-age", "1d", "--output", "jsonl");

        assertThat(stale.exit()).isOne();
        assertThat(stale.err()).contains("quotes is stale").hasLineCount(1);
        assertThat(fieldsOf(stale.rows().get(0))).contains("table=quotes", "kind=prices", "stale=true", "files=2");
        assertThat(fieldsOf(stale.rows().get(1))).contains("table=trades", "stale=false", "lastTick=" + now);
        assertThat(fieldsOf(stale.rows().get(2))).contains("table=universe", "kind=reference", "stale=null");
        Run.ok("status", lake);
        Run.ok("status", lake, "--max-age", "4d");
        Run.ok("status", lake, "--max-age", "1d", "--except", "quotes");
        Run.ok("status", lake.resolve("trades"), "--max-age", "1d");
        assertThat(Run.of("status", lake, "--max-age", "4d", "--tables", "trades,universe")
                        .exit())
                .isOne();
        assertThat(Run.of("status", lake, "--max-age", "1d", "--output", "none").exit())
                .isOne();
    }

    @Test
    void statusShowsWhatATagHoldsAndReadsNoData() {
        Run.ok("tag", lake.resolve("trades"), "study");
        long held = Run.ok("files", lake.resolve("trades"), "--output", "jsonl")
                .rows()
                .get(0)
                .get("bytes")
                .asLong();
        Run.ok("maintain", lake, "--keep", "90d");

        Run run = Run.ok("status", lake.resolve("trades"), "--output", "jsonl", "--stats");

        assertThat(run.rows().get(0).get("bytesByTag").get("study").asLong()).isEqualTo(held);
        assertThat(run.stats().get("dataBytesRead").asLong()).isZero();
        assertThat(Run.ok("status", lake).out()).containsPattern("trades +study +" + held);
        assertThat(Run.ok("status", lake, "--output", "csv").out())
                .hasLineCount(4)
                .contains("study");
    }

    @Test
    void maintainExpiresTheChosenTablesAndSaysWhyItSparesOne() {
        List<Object> maintain = List.of("maintain", lake, "--keep", "90d", "--except", "quotes", "--output", "jsonl");
        Run dry = Run.ok(maintain, "--dry-run");
        Run real = Run.ok(maintain);

        assertThat(fieldsOf(dry.rows().get(0))).contains("table=trades", "version=1", "rowsRemoved=1", "dryRun=true");
        assertThat(fieldsOf(real.rows().get(0)))
                .contains("table=trades", "version=2", "rowsRemoved=1", "filesRemoved=1");
        assertThat(fieldsOf(real.rows().get(1))).contains("table=universe", "version=1", "rowsRemoved=0");
        assertThat(real.err())
                .contains("trades: 1 row before", "universe: It holds reference data")
                .hasLineCount(2);
        assertThat(Run.ok("maintain", lake.resolve("quotes"), "--keep", "365d").err())
                .isEqualTo("quotes: nothing to do" + System.lineSeparator());
    }

    @Test
    void aTableThatCannotBeReadFailsBothButHidesNoOther() throws IOException {
        Files.writeString(lake.resolve("quotes/_delta_log/00000000000000000002.json"), "{oops");

        for (String command : List.of("status", "maintain")) {
            Run run = Run.of(command, lake, "--output", "jsonl");
            assertThat(run.exit()).isOne();
            assertThat(run.rows())
                    .extracting(row -> row.get("problem").isNull())
                    .containsExactly(false, true, true);
            assertThat(Run.of(command, lake).err()).contains("ticklake: quotes: ", "damaged");
        }
    }

    @Test
    void aFileThatIsGoneFailsTheStatus() throws IOException {
        JsonNode file = Run.ok("files", lake.resolve("trades"), "--output", "jsonl")
                .rows()
                .get(0);
        Files.delete(Path.of(file.get("path").asText()));

        Run run = Run.of("status", lake);

        assertThat(run.exit()).isOne();
        assertThat(run.err()).contains("trades: The latest version lacks 1 file");
    }

    @Test
    void aWrongPathOrNameIsNeverTakenForGoodOrder() {
        for (String command : List.of("status", "maintain")) {
            assertThat(Run.of(command, folder.resolve("nowhere")).exit()).isOne();
            assertThat(Run.of(command, folder).exit()).isOne();
            assertThat(Run.of(command, lake, "--tables", "trade").exit()).isOne();
            assertThat(Run.of(command, lake, "--except", "trade").exit()).isOne();
            assertThat(Run.of(command, lake.resolve("trades"), "--except", "trades")
                            .exit())
                    .isEqualTo(2);
        }
        assertThat(Run.of("maintain", lake, "--keep", "3m").exit()).isEqualTo(2);
    }

    /** A table with one row for each of these days before now. */
    private void load(String table, String column, String value, int... daysAgo) throws IOException {
        StringBuilder text = new StringBuilder("ts,symbol," + column + "\n");
        for (int days : daysAgo) {
            text.append(now.minus(Duration.ofDays(days)))
                    .append(",A,")
                    .append(value)
                    .append('\n');
        }
        Run.ok("import", lake.resolve(table), Files.writeString(folder.resolve(table + ".csv"), text));
    }
}
