package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where {@code --out} and {@code --rejects} may write. In the commands, {@code ~} stands for the test's folder. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs modes and links")
class OutOptionTest {
    @TempDir
    Path folder;

    @BeforeEach
    void load() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        Files.writeString(
                folder.resolve("in/k.csv"), "ts,symbol,price\n" + "2025-03-14T13:30:00Z,BAGO,1.5\n".repeat(12));
        Run.ok(arguments("import ~/lake/t ~/in/k.csv"));
        Run.ok(arguments("scan ~/lake/t --out ~/hive/x.parquet"));
        Files.createSymbolicLink(folder.resolve("soft.csv"), folder.resolve("in/k.csv"));
        Files.createLink(folder.resolve("hard.csv"), folder.resolve("in/k.csv"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            import ~/lake/t ~/in/k.csv --dry-run --out ~/in/k.csv            | it is the input
            import ~/lake/t ~/in/k.csv --dry-run --out ~/soft.csv            | it is the input
            import ~/lake/t ~/soft.csv --dry-run --out ~/hard.csv            | it is the input
            import ~/lake/t ~/in --dry-run --out ~/in/preview.csv            | part of
            import ~/lake/t ~/in/*.csv --dry-run --out ~/in/preview.csv      | would take it too
            import ~/lake/t ~/in/**/*.csv --dry-run --out ~/in/new/p.csv     | would take it too
            import ~/lake/t ~/in/k.* --dry-run --out ~/hard.csv              | would take it too
            import ~/lake/new ~/in --dry-run --out ~/lake/new/p.csv          | part of
            import ~/lake/t ~/in --dry-run --rejects ~/r.csv --out ~/r.csv   | name another file
            import ~/lake/t ~/in --dry-run --preset ~/p.csv --out ~/p.csv    | it is the input
            import ~/lake/t ~/in --rejects ~/lake/t/bad.csv                  | lies in the table
            scan ~/hive/x.parquet --limit 1 --out ~/hive/x.parquet           | it is the input
            replay ~/lake/t ~/hive/x.parquet --out ~/hive/x.parquet          | it is the input
            asof ~/lake/t ~/hive --out ~/hive/joined.parquet                 | part of
            symbols ~/hive --out ~/hive/symbols.csv                          | part of
            """)
    void anOutputAmongTheInputsIsRefused(String command, String cause) throws IOException {
        assertRefused(command, cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "scan T",
                "replay T",
                "bars T",
                "asof T T",
                "last T",
                "symbols T",
                "coverage T",
                "explain T",
                "describe T",
                "history T",
                "files T",
                "tags T",
                "diff T 0 1",
                "vacuum T --retain 0 --force"
            })
    void noCommandWritesIntoATable(String command) throws IOException {
        assertRefused(command.replace("T", "~/lake/t") + " --out ~/lake/t/x.csv", "lies in the table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            files ~/lake/t@1                       | ~/lake/files.csv
            scan ~/lake/t                          | ~/lake/t.parquet
            scan ~/hive/x.parquet                  | ~/hive/y.parquet
            import ~/lake/t ~/in/k.csv --dry-run   | ~/in/preview.csv
            import ~/lake/t ~/in/*.csv --dry-run   | ~/in/preview.jsonl
            """)
    void anOutputBesideThemIsWrittenAndWrittenAgainWithItsMode(String command, String out) throws IOException {
        Path file = folder.resolve(out.substring(2));
        Run.ok(arguments(command + " --out " + out));
        Files.setPosixFilePermissions(Files.writeString(file, ""), PosixFilePermissions.fromString("rw-------"));
        Run.ok(arguments(command + " --out " + out));
        assertThat(file).isNotEmptyFile();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aPipeIsNotReplaced() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe.csv");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        assertRefused("history ~/lake/t --out ~/pipe.csv", "name a regular file");
    }

    private void assertRefused(String command, String cause) throws IOException {
        Map<Path, Long> before = sizes();
        Run run = Run.of(arguments(command));
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains(cause);
        assertThat(sizes()).isEqualTo(before);
    }

    private Map<Path, Long> sizes() throws IOException {
        Map<Path, Long> sizes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            files.forEach(file -> sizes.put(file, file.toFile().length()));
        }
        return sizes;
    }

    private Object[] arguments(String command) {
        return Arrays.stream(command.split(" "))
                .map(argument -> argument.replace("~", folder.toString()))
                .toArray();
    }
}
