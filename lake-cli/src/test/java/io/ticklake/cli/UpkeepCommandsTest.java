package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys and housekeeping, from the command line. */
class UpkeepCommandsTest {
    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void nameTheTable() {
        table = folder.resolve("lake/trades");
    }

    /** Ticks of one instant, each as {@code id,price}. */
    private Path file(String name, String... ticks) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                Stream.of(ticks)
                        .map(tick -> "2025-03-14T13:30:00Z,BAGO," + tick + "\n")
                        .collect(Collectors.joining("", "ts,symbol,Trade ID,price\n", "")));
    }

    private List<String> stored() {
        return Run.ok("replay", table, "--columns", "Trade ID,price", "--output", "csv")
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    @Test
    void overlappingFilesStoreEachTickOnceAndTheTableRemembersItsKey() throws IOException {
        assertThat(Run.ok(
                                "import",
                                table,
                                file("a.csv", "1,10.5", "2,20.5"),
                                file("b.csv", "2,99.5", "3,30.5"),
                                "--key-columns",
                                "trade_id")
                        .err())
                .contains("Imported 3 rows", "1 duplicate skipped");
        assertThat(Run.ok("import", table, file("c.csv", "3,99.5", "4,40.5"), "--stats")
                        .stats()
                        .get("rows")
                        .asLong())
                .isOne();
        // A file that has grown is loaded again, for its new ticks.
        Run.ok(
                "import",
                table,
                file("c.csv", "3,99.5", "4,40.5", "5,50.5"),
                "--key-columns",
                "Trade ID",
                "--on-duplicate",
                "skip");

        assertThat(stored()).containsExactly("1,10.5", "2,20.5", "3,30.5", "4,40.5", "5,50.5");
        assertThat(Run.ok("describe", table, "--output", "jsonl")
                        .rows()
                        .get(0)
                        .get("keyColumns")
                        .asText())
                .isEqualTo("ts,symbol,Trade ID");
    }

    @Test
    void aCorrectedFileReplacesItsTicks() throws IOException {
        Run.ok(
                "import",
                table,
                file("a.csv", "1,10.5", "2,20.5"),
                "--key-columns",
                "Trade ID",
                "--on-duplicate",
                "replace");
        assertThat(Run.ok("import", table, file("a.csv", "1,11.5", "2,20.5"), "--key-columns", "Trade ID")
                        .err())
                .contains("Imported 1 row", "1 row replaced");
        assertThat(stored()).containsExactly("2,20.5", "1,11.5");
    }

    @Test
    void aKeyThatTheTableLacksIsRefusedWithAdviceThatWorks() throws IOException {
        Run.ok("import", table, file("a.csv", "1,10.5", "1,11.5"));
        Path next = file("b.csv", "1,12.5", "2,20.5");
        Run refused = Run.of("import", table, next, "--key-columns", "Trade ID");
        assertThat(refused.exit()).isOne();
        assertThat(refused.err())
                .contains("ticklake dedupe " + table + " --key-columns \"ts,symbol,Trade ID\" --on-duplicate skip");
        assertThat(Run.of("import", table, next, "--on-duplicate", "replace").exit())
                .isEqualTo(2);
        assertThat(Run.of("dedupe", table).exit()).isEqualTo(2);

        assertThat(Run.ok("dedupe", table, "--key-columns", "ts,symbol,Trade ID", "--on-duplicate", "skip")
                        .err())
                .contains("Removed 1 duplicate");
        Run.ok("import", table, next, "--key-columns", "Trade ID");
        assertThat(stored()).containsExactly("1,10.5", "2,20.5");
        assertThat(Run.ok("restore", table, "--version", 1).err()).contains("key: none");
    }

    @Test
    void aFileWithoutTheKeysColumnIsRefused() throws IOException {
        Run.ok("import", table, file("a.csv", "1,10.5"), "--key-columns", "Trade ID");
        Run refused = Run.of("import", table, file("b.csv", "2,20.5", "3,30.5"), "--columns", "price");
        assertThat(refused.err()).contains("'Trade ID', which is part of the table's key");
        assertThat(stored()).hasSize(1);
        assertThat(Run.of("import", folder.resolve("lake/new"), file("c.csv", "1,1.5"), "--key-columns", "nope")
                        .err())
                .contains("'nope'");
        assertThat(folder.resolve("lake/new")).doesNotExist();
    }

    @Test
    void tablesListsEachTableEvenBesideADamagedOne() throws IOException {
        Run.ok("import", table, file("a.csv", "1,10.5", "2,20.5"));
        Run.ok("import", folder.resolve("lake/damaged"), folder.resolve("a.csv"));
        Files.writeString(folder.resolve("lake/damaged/_delta_log/00000000000000000001.json"), "");

        List<JsonNode> rows =
                Run.ok("tables", table.getParent(), "--output", "jsonl").rows();

        assertThat(rows)
                .extracting(row -> row.get("table").asText() + " " + row.get("version") + " " + row.get("rows"))
                .containsExactly("damaged null null", "trades 1 2");
        assertThat(rows.get(0).get("problem").asText()).contains("is damaged");
        assertThat(Run.of("tables", folder.resolve("typo")).exit()).isOne();
        assertThat(Run.of("verify", folder.resolve("lake/damaged")).out()).contains("put it back from a copy");
    }

    @Test
    void dropNeedsForce() throws IOException {
        Run.ok("import", table, file("a.csv", "1,10.5"));
        assertThat(Run.of("drop", table).exit()).isEqualTo(2);
        assertThat(Run.of("drop", table + "@1", "--force").exit()).isEqualTo(2);
        assertThat(stored()).hasSize(1);

        Run.ok("drop", table, "--force");
        assertThat(table).doesNotExist();
        assertThat(Run.of("drop", table, "--force").exit()).isOne();
    }

    @Test
    void retentionDryRunsMetadataAndTheLastCommits() throws IOException {
        Run.ok("import", table, file("a.csv", "1,10.5", "2,20.5"), "--meta", "job=a=1", "--meta", "host=x");
        assertThat(Run.ok("retention", table).out()).isEqualTo("7d\n");
        Run.ok("retention", table, "36h");
        assertThat(Run.ok("retention", table).out()).isEqualTo("36h\n");
        assertThat(Run.ok("delete", table, "--where", "price > 15", "--dry-run").err())
                .contains("Would delete 1 row of 2");
        assertThat(Run.of("delete", table, "--where", "price > prev(price)", "--dry-run")
                        .err())
                .contains("A delete", "prev");
        Run.ok("delete", table, "--where", "price > 15", "--meta", "ticket=7");
        Run.ok("tag", table, "study", "--meta", "git=4f2a");

        assertThat(Run.ok("history", table, "--last", 2, "--output", "jsonl").rows())
                .extracting(row -> row.get("version") + " " + row.get("metadata"))
                .containsExactly("3 {\"ticket\":\"7\"}", "4 {\"git\":\"4f2a\"}");
        assertThat(Run.ok("history", table + "@1", "--last", 1, "--output", "jsonl")
                        .rows()
                        .get(0)
                        .get("metadata"))
                .isEqualTo(Run.json("{\"job\":\"a=1\",\"host\":\"x\"}"));
        assertThat(Run.ok("tags", table, "--output", "csv").out())
                .isEqualTo("tag,version,metadata\nstudy,3,\"{\"\"git\"\":\"\"4f2a\"\"}\"\n");
        assertThat(Run.of("history", table, "--last", -1).exit()).isEqualTo(2);
    }
}
