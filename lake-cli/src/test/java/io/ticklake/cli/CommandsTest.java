package io.ticklake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void importTwoDays() throws IOException {
        table = folder.resolve("lake/trades");
        Run.ok(
                "import",
                table,
                file("a.csv", "2025-03-13T14:00:00Z,CELE,2\n2025-03-13T13:30:00Z,BAGO,1\n"),
                "--session",
                "America/New_York");
        Run.ok("import", table, file("b.csv", "2025-03-14T03:00:00Z,BAGO,3\n2025-03-14T13:30:00Z,BAGO,4\n"));
    }

    @Test
    void queriesFilterProjectAndLimit() {
        assertThat(prices(table, "--symbols", "BAGO", "--from", "2025-03-13T13:30:00.000001Z"))
                .containsExactly(3.0, 4.0);
        // 03:00 UTC is still the 13th in New York.
        assertThat(prices(table, "--to", "2025-03-14", "--where", "price > 1")).containsExactly(2.0, 3.0);
        assertThat(Run.ok("replay", table, "--columns", "price,date", "--limit", 1, "--output", "csv")
                        .out())
                .isEqualTo("price,date\n1.0,2025-03-13\n");
        assertThat(Run.ok("replay", table.toUri(), "--limit", 1).out()).isEqualTo("""
                ts                           symbol  price
                2025-03-13T13:30:00.000000Z  BAGO      1.0
                """);
    }

    @Test
    void aVersionIsChosenByNumberTimeOrTag() {
        Run.ok("tag", table + "@1", "first");
        String time = Run.ok("history", table, "--output", "jsonl")
                .rows()
                .get(1)
                .get("time")
                .asText();
        for (List<?> first : List.of(
                List.of(table + "@1"),
                List.of(table + "/@first"),
                List.of(table, "--version", 1),
                List.of(table, "--tag", "first"),
                List.of(table, "--at", time))) {
            assertThat(prices(first.toArray())).containsExactly(1.0, 2.0);
        }
        assertThat(Run.ok("tags", table, "--output", "csv").out()).isEqualTo("tag,version,metadata\nfirst,1,\n");
        Run.ok("untag", table, "first");
        assertThat(Run.of("scan", table + "@first").exit()).isEqualTo(1);
    }

    @Test
    void statsEndStandardErrorAndExplainShowsWhatIsSkipped() {
        Run run = Run.ok(
                "scan",
                table,
                "--from",
                "2025-03-14",
                "--output",
                "none",
                "--stats",
                "--threads",
                1,
                "--memory",
                "16m");
        JsonNode plan = Run.ok("explain", table, "--from", "2025-03-14", "--output", "jsonl")
                .rows()
                .get(0);
        assertThat(run.out()).isEmpty();
        assertThat(run.stats().fieldNames())
                .toIterable()
                .containsExactly(
                        "rows",
                        "gets",
                        "puts",
                        "lists",
                        "bytesRead",
                        "bytesWritten",
                        "dataBytesRead",
                        "usd",
                        "millis",
                        "replayCacheHits",
                        "replayCacheMisses");
        assertThat(run.stats().get("rows").asInt()).isEqualTo(1);
        assertThat(run.stats().get("dataBytesRead").asLong())
                .isPositive()
                .isEqualTo(plan.get("dataBytesRead").asLong());
        assertThat(plan.get("filesKept").asInt()).isEqualTo(1);
        assertThat(plan.get("filesSkipped").asInt()).isEqualTo(2);
    }

    @Test
    void aSecondScanThroughTheCacheReadsNoData() {
        Object[] scan = {"scan", table, "--cache", folder.resolve("cache"), "--stats"};
        assertThat(Run.ok(scan).stats().get("dataBytesRead").asLong()).isPositive();
        assertThat(Run.ok(scan).stats().get("dataBytesRead").asLong()).isZero();
    }

    @Test
    void aTableIsCorrectedCompactedRestoredAndVacuumed() throws IOException {
        Run.ok("import", table, file("fix.csv", "2025-03-14T13:30:00Z,BAGO,5\n"), "--replace", "date = '2025-03-14'");
        Run.ok("delete", table, "--where", "symbol = 'CELE'");
        assertThat(Run.ok("compact", table).err()).contains("2 files into 1");
        assertThat(prices(table)).containsExactly(1.0, 3.0, 5.0);
        JsonNode diff = Run.ok("diff", table, 2, 5, "--output", "jsonl").rows().get(0);
        assertThat(List.of(
                        diff.get("rowsAdded").asText(),
                        diff.get("rowsRemoved").asText(),
                        diff.get("dates").asText()))
                .containsExactly("1", "2", "2025-03-13, 2025-03-14");

        Run.ok("restore", table, "--version", 2);
        Run.ok("add-column", table, "fee", "decimal(9,2)");
        assertThat(Run.ok("describe", table).out())
                .containsPattern("rows +4\n")
                .containsPattern("fee +decimal\\(9,2\\)");
        assertThat(Run.ok("describe", table, "--storage", "--output", "csv").out())
                .containsPattern("price,[1-9]\\d+,\\d+\\.\\d{3},[1-9]\\d+,PLAIN,")
                .contains("fee,0,0.000,0,");
        assertThat(Run.of("vacuum", table, "--retain", "0s").exit()).isEqualTo(1);
        String doomed = Run.ok("vacuum", table, "--retain", "0s", "--force", "--dry-run")
                .out();
        assertThat(Run.ok("vacuum", table, "--retain", "0", "--force").out())
                .isEqualTo(doomed)
                .hasLineCount(4);
        assertThat(prices(table)).containsExactly(1.0, 2.0, 3.0, 4.0);
        assertThat(Run.of("scan", table + "@3").err()).contains("expired");

        Run.ok("verify", table);
        Path damaged = Path.of(Run.ok("files", table, "--output", "jsonl")
                .rows()
                .get(0)
                .get("path")
                .asText());
        Files.writeString(damaged, "cut");
        Run verify = Run.of("verify", table);
        assertThat(verify.exit()).isEqualTo(1);
        assertThat(verify.out()).contains(damaged.getFileName().toString());
    }

    @Test
    void theImportSummaryCountsWhatWasSkippedAndRejected() throws IOException {
        file("c.csv", "2025-03-14T14:00:00Z,BAGO,oops\n2025-03-14T14:00:00Z,BAGO,6\n");
        Files.writeString(folder.resolve("d.csv"), "");
        assertThat(Run.ok("import", table, folder.resolve("c.csv"), "--dry-run").out())
                .containsPattern("price +double +price")
                .contains("6.0");
        assertThat(Run.ok("import", table, folder, "--rejects", folder.resolve("bad.csv"), "--skip-broken")
                        .err())
                .contains(
                        "Imported 1 row from 1 file",
                        "2 files already loaded",
                        "1 broken file skipped",
                        "1 bad row rejected",
                        "--again",
                        "--replace");
    }

    @Test
    void generateMakesATableAsAskedAndOutWritesAFile() {
        Path made = folder.resolve("made");
        Run.ok("generate", made, "--sessions", 1, "--layout", "by-time", "--partition", "none", "--slice-rows", 5000);
        assertThat(Run.ok("describe", made, "--output", "jsonl").out())
                .contains("\"rows\":100000", "by-time", "\"none\"", "5000");
        Run.ok("replay", made, "--out", folder.resolve("out.parquet"));
        assertThat(Run.ok("import", folder.resolve("copy"), folder.resolve("out.parquet"), "--stats")
                        .stats()
                        .get("rows")
                        .asInt())
                .isEqualTo(100_000);
        assertThat(Run.of("generate", made, "--layout", "sliced").err()).contains("only to a new table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | scna T                         | scna
            2 | scan                           | TABLE
            2 | scan T --output xml            | xml
            2 | scan T --memory lots           | 256m
            2 | scan T --threads 0             | threads
            2 | scan T --from tomorrow         | 2025-03-14
            2 | scan T --to 1742083190000      | 2025-03-14
            1 | delete T --where ts>1742083190 | epoch seconds
            2 | scan T --where price=>1        | price=>1
            2 | scan T --out a.xlsx            | .csv
            2 | scan T@1 --version 1           | one way
            2 | scan s3://bucket               | table's name
            2 | compact T@1                    | @1
            2 | restore T                      | --version
            2 | import T a.csv --preset nasdaq | binance
            2 | import T a.csv --zone Mars     | America/New_York
            1 | scan T-missing                 | no table
            1 | scan T@9                       | 9
            1 | scan T --columns prize         | prize
            1 | import T T.csv                 | No file
            """)
    void aFailureIsOnePlainMessageWithItsExitCode(int exit, String command, String cause) {
        Run run = Run.of(Arrays.stream(command.split(" "))
                .map(arg -> arg.startsWith("T") ? table + arg.substring(1) : arg)
                .toArray());
        assertThat(run.exit()).isEqualTo(exit);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("ticklake: ").contains(cause).doesNotContain("Exception", "\tat ");
    }

    @Test
    void theProgressBarShowsRateAndTimeLeft() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        AtomicLong clock = new AtomicLong();
        ProgressBar bar = new ProgressBar(new Console(OutputStream.nullOutputStream(), err, true, false), clock::get);
        clock.set(Duration.ofSeconds(30).toNanos());
        bar.show(60_000, 0.25);
        assertThat(err.toString(UTF_8)).contains("25%", "2,000 rows/s", "1:30 left");
    }

    private Path file(String name, String rows) throws IOException {
        return Files.writeString(folder.resolve(name), "ts,symbol,price\n" + rows);
    }

    private static List<Double> prices(Object... query) {
        return Run.ok("replay", List.of(query), "--output", "jsonl").rows().stream()
                .map(row -> row.get("price").asDouble())
                .toList();
    }
}
