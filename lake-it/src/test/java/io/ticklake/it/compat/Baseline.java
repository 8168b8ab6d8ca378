package io.ticklake.it.compat;

import static java.util.stream.Collectors.toSet;

import io.ticklake.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a release promised, as lines of the form {@code SUBJECT: FACT}. The subject is a type or a command. Most facts
 * are something that it offers, and must stay. A fact that starts with {@code requires} is something that it asks of its
 * users; such a line may go, but no new one may come.
 */
record Baseline(List<String> lines) {
    static final Path FOLDER = Project.ROOT.resolve("lake-it/compat");

    static Baseline of(Stream<String> lines) {
        return new Baseline(lines.distinct().sorted().toList());
    }

    static Baseline read(String name) throws IOException {
        return new Baseline(Files.readAllLines(FOLDER.resolve(name)));
    }

    void write(String name) throws IOException {
        Files.writeString(FOLDER.resolve(name), String.join("\n", lines) + "\n");
    }

    Set<String> subjects() {
        return lines.stream().map(Baseline::subjectOf).collect(toSet());
    }

    /** The promises that a later version breaks, given all of its facts. */
    List<String> brokenBy(Collection<String> later) {
        Set<String> subjects = subjects();
        Stream<String> gone = lines.stream().filter(line -> !isRequirement(line) && !later.contains(line));
        Stream<String> required = later.stream()
                .filter(line -> isRequirement(line) && subjects.contains(subjectOf(line)) && !lines.contains(line));
        return Stream.concat(gone.map("gone: "::concat), required.map("new: "::concat))
                .toList();
    }

    private static String subjectOf(String line) {
        return line.substring(0, line.indexOf(": "));
    }

    private static boolean isRequirement(String line) {
        return line.contains(": requires ");
    }
}
