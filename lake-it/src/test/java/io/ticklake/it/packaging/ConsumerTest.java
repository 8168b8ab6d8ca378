package io.ticklake.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.it.Docs;
import io.ticklake.it.Programs;
import io.ticklake.it.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A program that has only lake-engine's run-time class path works in a JVM with no flag. */
class ConsumerTest {
    private static final long MAX_DEPENDENCY_BYTES = 25_000_000;
    private static final String EMBEDDER = "io.ticklake.consumer.Embedder";
    private static final List<String> TOTALS = Stream.of("zstd", "snappy", "none")
            .map(codec -> codec + ": scanned 12502500, corrected 12497500, tagged 12502500")
            .toList();
    private static final List<Path> CLASS_PATH = Project.classPathOf("consumer");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void doesTheMainJobWithEveryCodecAndNoFlag(Jdk jdk) throws Exception {
        assertThat(Programs.run(jdk.java("-cp", classPath(), EMBEDDER, folder.toString()))
                        .lines())
                .isEqualTo(TOTALS);
    }

    /** Parquet's jars share packages, so they have to stay on the class path. */
    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void doesItWithOurJarsOnTheModulePath() throws Exception {
        Jars.of("lake-engine");
        Map<Boolean, String> paths = CLASS_PATH.stream()
                .collect(Collectors.partitioningBy(
                        entry -> entry.toFile().getName().startsWith("lake-"),
                        Collectors.mapping(Path::toString, Collectors.joining(File.pathSeparator))));
        ProcessBuilder program = Programs.java(
                "--module-path=" + paths.get(true),
                "--add-modules=io.ticklake.engine",
                "--class-path=" + paths.get(false),
                EMBEDDER,
                folder.toString());
        assertThat(Programs.run(program).lines()).isEqualTo(TOTALS);
    }

    @Test
    void theReadmesExampleCompilesAndRuns() throws Exception {
        String classPath =
                Docs.compile("Example", Docs.blocks("README.md", "java").get(0), folder, classPath());
        assertThat(Programs.run(Programs.java("-Djava.io.tmpdir=" + folder, "-cp", classPath, "Example"))
                        .lines())
                .containsExactly("1741959000000000000 BAGO 101.25", "1741959002000000000 BAGO 101.5");
    }

    @Test
    void bringsNoHadoopNoCloudSdkAndNoNetty() throws IOException {
        for (Path jar : jars()) {
            assertThat(Jars.entries(jar))
                    .as("%s", jar)
                    .noneMatch(
                            name -> name.matches("(org/apache/hadoop|software/amazon|com/google/cloud|io/netty)/.*"));
        }
    }

    @Test
    void staysSmall() {
        assertThat(jars().stream().mapToLong(jar -> jar.toFile().length()).sum())
                .as("the bytes of %s", jars())
                .isBetween(1L, MAX_DEPENDENCY_BYTES);
    }

    private static List<Path> jars() {
        return CLASS_PATH.stream().filter(Files::isRegularFile).toList();
    }

    private static String classPath() {
        return CLASS_PATH.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
