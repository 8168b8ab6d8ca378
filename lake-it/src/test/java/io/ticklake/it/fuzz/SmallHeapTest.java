package io.ticklake.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.ticklake.it.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Each target's seeds, all that fuzzing has found and the {@link Oversized} inputs, in a JVM with little memory. */
@EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
class SmallHeapTest {
    private static final Path FINDINGS = Path.of("src", "test", "resources", "fuzz");

    @Test
    void everyInputIsReadOrRefused() throws IOException, InterruptedException {
        String output = Programs.run(Programs.java(
                Target.SMALL_HEAP,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName()));

        assertThat(output.lines())
                .containsExactlyInAnyOrderElementsOf(
                        findings().stream().map(Path::toString).toList());
    }

    /** Prints the name of each finding that passes. */
    public static void main(String[] arguments) throws IOException {
        for (String name : Target.NAMES) {
            Target target = Target.named(name);
            target.seeds().forEach(target::read);
            for (Path finding : findings()) {
                if (finding.startsWith(FINDINGS.resolve(name))) {
                    byte[] input = Files.readAllBytes(finding);
                    assertThatCode(() -> target.readOrRefuse(input))
                            .as("%s", finding)
                            .doesNotThrowAnyException();
                    System.out.println(finding);
                }
            }
        }
        Oversized.assertAllRefused();
    }

    private static List<Path> findings() throws IOException {
        try (Stream<Path> files = Files.walk(FINDINGS)) {
            return files.filter(file -> FINDINGS.relativize(file).getNameCount() == 2)
                    .toList();
        }
    }
}
