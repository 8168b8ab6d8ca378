package io.ticklake.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars of this build. */
final class Jars {
    private Jars() {}

    /** A module's jar. It skips the test if the build stops before packaging, where an older jar may lie around. */
    static Path of(String module) {
        Optional<Path> jar = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> entry.toFile().getName().matches(module + "-\\d.*\\.jar"))
                .findFirst();
        assumeTrue(jar.isPresent(), "The jars are not built; run `mvn verify`");
        return jar.orElseThrow();
    }

    /** The jar beside a module's own that has a classifier, such as {@code sources}. */
    static Path of(String module, String classifier) {
        return Path.of(of(module).toString().replaceFirst("\\.jar$", "-" + classifier + ".jar"));
    }

    static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    static String text(Path jar, String entry) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry found = zip.getEntry(entry);
            assertThat(found).as("%s in %s", entry, jar.getFileName()).isNotNull();
            return new String(zip.getInputStream(found).readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
