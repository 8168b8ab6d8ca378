package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder with a table {@code t}, and imports into it that follow the advice of their refusals. */
abstract class ImportFixture {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    @TempDir
    Path folder;

    Path table() {
        return folder.resolve("lake/t");
    }

    /** One of the invented files that are easy to misread. */
    static Path awkward(String name) {
        try {
            return Path.of(ImportFixture.class.getResource("awkward").toURI()).resolve(name);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A slash with spaces ends a line. */
    Path write(String name, String lines) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), lines.replace(" / ", "\n") + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Options as a shell would split them. */
    static List<String> words(String options) {
        return options == null
                ? List.of()
                : WORD.matcher(options)
                        .results()
                        .map(word -> word.group(1) != null ? word.group(1) : word.group())
                        .toList();
    }

    Run load(Path file, String options) {
        return Run.ok("import", table(), file, words(options));
    }

    /** Returns the message. Nothing may have been stored. */
    String refusal(Path file, String options) {
        long before = rowCount();
        Run run = Run.of("import", table(), file, words(options));
        assertThat(run.exit()).as(run.err()).isEqualTo(Main.FAILURE);
        assertThat(rowCount()).isEqualTo(before);
        return run.err();
    }

    /** Without advice the file must load. Otherwise it must be refused with just that advice, and load with it. */
    Run follow(Path file, String options, String advice) {
        if (advice == null) {
            return load(file, options);
        }
        assertThat(refusal(file, options)).contains(advice);
        List<String> kept = new ArrayList<>(words(options));
        int replaced = kept.indexOf(words(advice).get(0));
        if (replaced >= 0) {
            kept.subList(replaced, replaced + 2).clear();
        }
        return Run.ok("import", table(), file, kept, words(advice));
    }

    /** The replay of some columns on one line, with times in their shortest form. */
    String replay(String columns) {
        return rows("replay", table(), "--columns", columns);
    }

    static String rows(Object... command) {
        return Run.ok(Stream.concat(Arrays.stream(command), Stream.of("--output", "csv"))
                        .toArray())
                .out()
                .lines()
                .skip(1)
                .map(line -> line.replaceAll("\\.0+Z|(\\.\\d*[1-9])0*Z", "$1Z"))
                .collect(Collectors.joining(" / "));
    }

    private long rowCount() {
        return Files.exists(table())
                ? Run.ok("scan", table(), "--output", "jsonl").rows().size()
                : 0;
    }
}
