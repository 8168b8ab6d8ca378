package io.ticklake.it;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The source tree that is being built. Tests run in lake-it's folder. */
public final class Project {
    public static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    private Project() {}

    /** The classes and run-time dependencies of one of lake-it's own projects: {@code peers} or {@code consumer}. */
    public static List<Path> classPathOf(String project) {
        Path target = ROOT.resolve("lake-it").resolve(project).resolve("target");
        try {
            String[] jars =
                    Files.readString(target.resolve("class-path.txt")).strip().split(File.pathSeparator);
            return Stream.concat(
                            Stream.of(target.resolve("classes")),
                            Stream.of(jars).map(Path::of))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
