package io.ticklake.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs other programs to their end. */
public final class Programs {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(10);

    private Programs() {}

    /** The JVM that runs the tests, with these arguments, and without the counters that can put a warning in its output. */
    public static ProcessBuilder java(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                new ArrayList<>(Stream.concat(Stream.of(java, "-XX:-UsePerfData"), Stream.of(arguments))
                        .toList()));
    }

    /** Asserts that a program succeeds, with no JVM flags from the environment, and returns its standard output. */
    public static String run(ProcessBuilder program) throws IOException, InterruptedException {
        Path out = Files.createTempFile("ticklake-it", ".out");
        Path err = Files.createTempFile("ticklake-it", ".err");
        program.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        Process process =
                program.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            boolean ended = process.waitFor(LONGEST_RUN.toSeconds(), TimeUnit.SECONDS);
            assertThat(ended && process.exitValue() == 0)
                    .withFailMessage(
                            "%s %s:%n%s%n%s",
                            program.command().get(0),
                            ended ? "failed" : "hangs",
                            Files.readString(out),
                            Files.readString(err))
                    .isTrue();
            return Files.readString(out);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
