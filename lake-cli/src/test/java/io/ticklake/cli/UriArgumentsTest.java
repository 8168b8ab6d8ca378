package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** URIs on the command line. No bucket here has a valid name, so none is contacted. */
class UriArgumentsTest {
    private static final String LINK = "http://127.0.0.1/news?id=7";

    @TempDir
    Path folder;

    private Path table;
    private Path csv;

    @BeforeEach
    void load() throws IOException {
        table = folder.resolve("t");
        csv = Files.writeString(folder.resolve("a.csv"), "ts,symbol,link\n2025-03-14T13:30:00Z,BAGO," + LINK + "\n");
        Run.ok("import", table, csv);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "scan TABLE --out URI",
                "history TABLE --out=URI",
                "scan TABLE --temp-dir URI",
                "scan TABLE --cache URI",
                "import TABLE CSV --rejects URI",
                "import TABLE CSV --preset URI"
            })
    void aUriIsNotTakenForAPath(String command) {
        Run run = run(command, "s3://b/x.csv");
        assertThat(run.exit()).isNotZero();
        assertThat(run.err()).contains("must be a local path, not a URI");
        assertThat(Path.of("s3:")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"demo URI --sessions 1", "import URI CSV"})
    void aLakeOfAnUnknownSchemeIsNotMadeOnDisk(String command) {
        assertThat(run(command, "hdfs:/lake/t").err()).contains("There is no store for hdfs://");
        assertThat(Path.of("hdfs:")).doesNotExist();
    }

    @Test
    void aFileUriNamesItsPath() {
        Path out = folder.resolve("a b.csv");
        Run.ok(
                "scan",
                table,
                "--out",
                out.toUri(),
                "--cache",
                folder.resolve("cache").toUri());
        assertThat(Run.ok("import", folder.resolve("copy"), out.toUri()).err()).contains("Imported 1 row");
        assertThat(folder.resolve("cache")).isNotEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "URI",
                "scan URI",
                "demo URI",
                "scan TABLE URI",
                "scan TABLE --url=URI",
                "scan TABLE --out URI",
                "scan TABLE --threads URI",
                "scan TABLE --output=URI",
                "scan TABLE --where URI",
                "scan TABLE --symbols BAGO,URI",
                "tag TABLE URI",
                "import TABLE URI"
            })
    void aSecretIsRefusedAndNeverRepeated(String command) {
        for (String uri : List.of(
                "http://user:hunter2@127.0.0.1/a.csv", "s3://key:a/b hunter2@b/t", "s3://b/t?secret_key=hunter2")) {
            Run run = run(command, uri);
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.out() + run.err())
                    .contains("credentials come from the environment")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aUriInAFilterIsOnlyAValue() {
        for (String filter : List.of("link = 'URI'", "link IN ('it''s URI', 'URI')", "link BETWEEN 'URI' AND 'URI'")) {
            assertThat(Run.ok("scan", table, "--where", filter.replace("URI", LINK))
                            .out())
                    .contains("BAGO");
        }
    }

    private Run run(String command, String uri) {
        return Run.of(Arrays.stream(command.split(" "))
                .map(argument -> switch (argument) {
                    case "TABLE" -> table;
                    case "CSV" -> csv;
                    default -> argument.replace("URI", uri);
                })
                .toArray());
    }
}
