package io.ticklake.it.docs;

import io.ticklake.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The pages that users read. */
final class Manual {
    private Manual() {}

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(Project.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CHANGELOG.md").map(Project.ROOT::resolve),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }
}
