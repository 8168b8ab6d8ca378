package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Small tables, and command lines as one text in which {@code lake/NAME} is a table of the test's folder. */
abstract class QueryFixture extends ImportFixture {
    private int imports;

    /** Imports lines that a slash with spaces ends. A time of day alone, such as {@code T10:00:00}, is on 2025-03-10 in UTC. */
    void table(String name, String lines, String... options) {
        Path file = write(name + imports++ + ".csv", lines.replaceAll("(?<= )(T[\\d:.]+)", "2025-03-10$1Z"));
        Run.ok("import", path(name), file, List.of(options));
    }

    Path path(String table) {
        return folder.resolve("lake").resolve(table);
    }

    /** Single quotes hold a word together, and a backquote stands for a single quote within it. */
    List<String> arguments(String line) {
        return words(line).stream()
                .map(word -> word.startsWith("lake/") ? folder.resolve(word).toString() : word.replace('`', '\''))
                .toList();
    }

    Run run(String line) {
        return Run.ok(arguments(line));
    }

    /** The rows on one line, with times in their shortest form and without the date 2025-03-10. */
    String query(String line) {
        return rows(arguments(line).toArray()).replaceAll("2025-03-10(T[\\d:.]+)Z", "$1");
    }

    String header(String line) {
        return run(line + " --output csv").out().lines().findFirst().orElseThrow();
    }

    /** The message of a command that must fail. */
    String failure(String line) {
        return refused(line, Main.FAILURE);
    }

    /** The message of a command that must be bad usage. */
    String badUsage(String line) {
        return refused(line, Main.BAD_USAGE);
    }

    /** For a result in no promised order. */
    String sorted(String line) {
        return Arrays.stream(query(line).split(" / ")).sorted().collect(Collectors.joining(" / "));
    }

    private String refused(String line, int exit) {
        Run run = Run.of(arguments(line));
        assertThat(run.exit()).as(line + ": " + run.err()).isEqualTo(exit);
        assertThat(run.err()).doesNotContain("Unexpected");
        return run.err();
    }
}
