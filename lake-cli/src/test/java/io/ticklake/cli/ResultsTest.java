package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Command;

/** Every command that writes gives its result as JSON. */
class ResultsTest {
    /** The commands that change no table, and the tour, which prints its story. */
    private static final String WITHOUT_RESULT = """
            asof bars book calendar check consolidate continuous coverage demo describe diff explain files history last replay
            scan status symbols tables tags tail verify""";

    /** Each line is a command, in which ~ is the test's folder, and some of the fields that it must give. */
    private static final String SCRIPT = """
            generate ~/lake/made --sessions 2 --events 100 | table=made version=1 rowsAdded=200 filesAdded=2
            import ~/lake/t ~/a.csv | table=t version=1 rowsAdded=3 filesAdded=1 filesLoaded=1
            import ~/lake/t ~/a.csv | version=1 rowsAdded=0 filesSkipped=1 filesBroken=0
            dedupe ~/lake/t --key-columns id | version=2 rowsRemoved=1 filesAdded=1 filesRemoved=1
            import ~/lake/t ~/b.csv --rejects ~/bad.csv | version=3 rowsAdded=1 rowsSkipped=1 rowsRejected=1
            compact ~/lake/t | version=4 rowsAdded=0 filesAdded=1 filesRemoved=2
            compact ~/lake/t | version=4 filesAdded=0 filesRemoved=0
            delete ~/lake/t --where id>1 --dry-run | version=4 rowsRemoved=2 dryRun=true
            delete ~/lake/t --where id>1 | version=5 rowsRemoved=2 dryRun=false
            restore ~/lake/t@4 | version=6 restoredVersion=4 rowsAdded=3 rowsRemoved=1
            add-column ~/lake/t note string | version=7 column=note
            retention ~/lake/t 30d | version=8 retention=30d
            retention ~/lake/t | version=8 retention=30d
            tag ~/lake/t@4 study | version=4 tag=study
            untag ~/lake/t study | version=10 tag=study
            vacuum ~/lake/t | version=11 filesDeleted=0 bytesDeleted=0 path=null
            maintain ~/lake/made --keep 1d | table=made version=1 rowsRemoved=0 bytesDeleted=0
            iceberg ~/lake/t | version=11 changed=true
            iceberg ~/lake/t --remove | changed=true metadataLocation=null
            import-actions ~/lake/actions ~/actions.csv | table=actions version=1 rowsAdded=1
            import-actions ~/lake/actions ~/actions.csv | rowsAdded=0 rowsSkipped=1
            copy ~/lake/made ~/backup/made | table=made version=1 filesCopied=2 rows=200
            drop ~/lake/t --force | table=t version=null
            """;

    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void writeFiles() throws IOException {
        table = folder.resolve("lake/t");
        ticks("a.csv", "1,10.5", "2,20.5", "2,20.5");
        ticks("b.csv", "2,20.5", "3,30.5", "4,oops");
        Files.writeString(folder.resolve("actions.csv"), "ts,symbol,split\n2025-03-14T00:00:00Z,BAGO,2.0\n");
    }

    @Test
    void everyCommandThatWritesGivesOneObjectWithTheCommonFields() {
        Set<String> covered = new TreeSet<>(List.of(WITHOUT_RESULT.split("\\s+", -1)));
        for (String line : SCRIPT.lines().toList()) {
            String[] sides = line.split(" \\| ", -1);
            List<String> words = Stream.of(sides[0].split(" ", -1))
                    .map(word -> word.replace("~", folder.toString()))
                    .toList();
            List<JsonNode> results = Run.ok(words, "--output", "jsonl").rows();
            assertThat(results).as(line).hasSize(1);
            assertThat(results.get(0).fieldNames())
                    .toIterable()
                    .as(line)
                    .startsWith(
                            "table",
                            "version",
                            "rowsAdded",
                            "rowsRemoved",
                            "rowsSkipped",
                            "rowsRejected",
                            "filesAdded",
                            "filesRemoved",
                            "filesSkipped",
                            "dryRun",
                            "problem");
            assertThat(fieldsOf(results.get(0))).as(line).contains(sides[1].split(" ", -1));
            covered.add(words.get(0));
        }
        assertThat(Main.class.getAnnotation(Command.class).subcommands())
                .extracting(command -> command.getAnnotation(Command.class).name())
                .as("A new command needs a line in SCRIPT or, if it changes no table, its name in WITHOUT_RESULT")
                .containsExactlyInAnyOrderElementsOf(covered);
    }

    @Test
    void anImportThatFailsSaysWhatItCommitted() {
        Run run = Run.of(
                "import",
                table,
                folder.resolve("a.csv"),
                folder.resolve("b.csv"),
                "--type",
                "price=double",
                "--output",
                "jsonl");

        assertThat(run.exit()).as(run.err()).isOne();
        assertThat(run.rows()).singleElement().satisfies(result -> {
            assertThat(fieldsOf(result)).contains("version=1", "rowsAdded=3", "filesLoaded=1");
            assertThat(result.get("problem").asText()).contains("b.csv", "oops");
        });
        assertThat(run.err()).contains("Imported 3 rows from 1 file", "oops");
        assertThat(Run.ok("scan", table, "--output", "jsonl").rows()).hasSize(3);
    }

    @Test
    void aCommandOnAllTablesGivesOneObjectForEach() {
        Run.ok("import", table, folder.resolve("a.csv"));
        Run.ok("import", folder.resolve("lake/u"), folder.resolve("a.csv"));

        for (String command : List.of("tag", "untag")) {
            assertThat(Run.ok(command, table, "study", "--all-tables", "--output", "jsonl")
                            .rows())
                    .extracting(result -> result.get("table").asText())
                    .containsExactly("t", "u");
        }
    }

    @Test
    void vacuumStillListsEachPathAndGivesItsResultOnEveryLine() throws IOException {
        Run.ok("import", table, folder.resolve("a.csv"), ticks("c.csv", "5,50.5"), "--commit-every", "1");
        List<JsonNode> files = Run.ok("files", table, "--output", "jsonl").rows();
        long bytes =
                files.stream().mapToLong(file -> file.get("bytes").asLong()).sum();
        List<String> paths = files.stream()
                .map(file ->
                        table.relativize(Path.of(file.get("path").asText())).toString())
                .sorted()
                .toList();
        assertThat(Run.ok("compact", table).out()).isEmpty();
        List<Object> vacuum = List.of("vacuum", table, "--retain", "0", "--force");

        assertThat(Run.ok(vacuum, "--dry-run", "--output", "csv").out())
                .isEqualTo("path\n" + String.join("\n", paths) + "\n");
        assertThat(Run.ok(vacuum, "--output", "jsonl").rows())
                .allSatisfy(line -> assertThat(fieldsOf(line)).contains("filesDeleted=2", "bytesDeleted=" + bytes))
                .extracting(line -> line.get("path").asText())
                .isEqualTo(paths);
    }

    @Test
    void aResultGoesToAFileWhoseNameIsCheckedBeforeTheCommit() throws IOException {
        Run.ok("import", table, folder.resolve("a.csv"));

        assertThat(Run.of("delete", table, "--where", "id = 2", "--out", folder.resolve("r.txt"))
                        .exit())
                .isEqualTo(2);
        assertThat(Run.of("delete", table, "--where", "id = 2", "--output", "arrow")
                        .exit())
                .isEqualTo(2);
        Run.ok("delete", table, "--where", "id = 2", "--out", folder.resolve("r.jsonl"));
        assertThat(fieldsOf(Run.json(Files.readString(folder.resolve("r.jsonl")))))
                .contains("version=2", "rowsRemoved=2");
    }

    /** Ticks of one instant, each as {@code id,price}. */
    private Path ticks(String name, String... ticks) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                Stream.of(ticks)
                        .map(tick -> "2025-03-14T13:30:00Z,BAGO," + tick + "\n")
                        .collect(Collectors.joining("", "ts,symbol,id,price\n", "")));
    }

    /** Each as {@code name=value}. */
    static List<String> fieldsOf(JsonNode result) {
        List<String> fields = new ArrayList<>();
        result.fieldNames()
                .forEachRemaining(
                        name -> fields.add(name + "=" + result.get(name).asText()));
        return fields;
    }
}
