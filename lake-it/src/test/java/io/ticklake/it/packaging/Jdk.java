package io.ticklake.it.packaging;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ticklake.it.Programs;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/** The JVMs that the built jars are run on. */
enum Jdk {
    /** The one that runs the build. */
    CURRENT,
    /** {@code TICKLAKE_NEWER_JDK}, or else the newest that is installed beside the current one. */
    NEWER;

    private static final Path CURRENT_HOME = Path.of(System.getProperty("java.home"));

    /** This JVM with these arguments and no others. It skips the test if there is no such JVM. */
    ProcessBuilder java(String... arguments) throws IOException {
        ProcessBuilder program = Programs.java(arguments);
        if (this == NEWER) {
            Path home = newerHome();
            assumeTrue(
                    versionOf(home) > Runtime.version().feature(),
                    "There is no newer JDK beside " + CURRENT_HOME + "; TICKLAKE_NEWER_JDK can name one");
            program.command().set(0, home.resolve("bin/java").toString());
        }
        return program;
    }

    private static Path newerHome() throws IOException {
        String named = Objects.toString(System.getenv("TICKLAKE_NEWER_JDK"), "");
        if (!named.isEmpty()) {
            return Path.of(named);
        }
        Path newest = CURRENT_HOME;
        try (Stream<Path> homes = Files.list(CURRENT_HOME.getParent())) {
            for (Path home : homes.toList()) {
                newest = versionOf(home) > versionOf(newest) ? home : newest;
            }
        }
        return newest;
    }

    /** 0 for a folder that is no JDK. */
    private static int versionOf(Path home) throws IOException {
        Properties release = new Properties();
        if (Files.isRegularFile(home.resolve("release"))) {
            try (Reader text = Files.newBufferedReader(home.resolve("release"))) {
                release.load(text);
            }
        }
        return Integer.parseInt(release.getProperty("JAVA_VERSION", "0").replaceAll("\\D*(\\d+).*", "$1"));
    }
}
