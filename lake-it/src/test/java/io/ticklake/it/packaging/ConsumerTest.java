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
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program that has only lake-engine's run-time class path works in a JVM with no flag. */
class ConsumerTest {
    private static final long MAX_DEPENDENCY_BYTES = 25_000_000;
    private static final List<Path> CLASS_PATH = Project.classPathOf("consumer");

    @TempDir
    Path folder;

    @Test
    void writesScansAndReplaysWithEveryCodecAndNoFlag() throws Exception {
        assertThat(Programs.run(Programs.java("-cp", classPath(), "io.ticklake.consumer.Embedder", folder.toString()))
                        .lines())
                .containsExactly("zstd 12502500 12502500", "snappy 12502500 12502500", "none 12502500 12502500");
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
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                assertThat(zip.stream()
                                .map(entry -> entry.getName())
                                .filter(name -> name.matches(
                                        "(org/apache/hadoop|software/amazon|com/google/cloud|io/netty)/.*"))
                                .limit(3))
                        .as("%s", jar)
                        .isEmpty();
            }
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
