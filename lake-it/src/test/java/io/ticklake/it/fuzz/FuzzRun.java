package io.ticklake.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.it.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs Jazzer on one target after another. Its name keeps it out of the build; {@code .ci/fuzz} starts it. */
class FuzzRun {
    private static final int SECONDS = Integer.getInteger("fuzz.seconds", 300);
    private static final int HANG_SECONDS = 20;

    /** Jazzer holds an index of every class that it can find, and the cloud SDKs' would fill the heap. */
    private static final Pattern NEEDED_JAR = Pattern.compile(
            "(lake|jazzer|parquet-(?!hadoop|jackson)|zstd|snappy|lz4|dec-|jackson|slf4j|arrow|netty-(buffer|common)"
                    + "|commons-(compress|io|lang3|codec)|fastcsv|flatbuffers|jts|RoaringBitmap|assertj|duckdb).*");

    static List<String> targets() {
        String chosen = System.getProperty("fuzz.targets", "");
        return chosen.isEmpty() ? Target.NAMES : List.of(chosen.split(" ", -1));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void findsNothing(String target) throws IOException, InterruptedException {
        Path folder = Path.of("target", "fuzz", target).toAbsolutePath();
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        Path log = folder.resolve("log.txt");
        ProcessBuilder jazzer = Programs.java(
                Target.SMALL_HEAP,
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "-cp",
                classPath(),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + JazzerEntry.class.getName(),
                "--target_args=" + target + " " + corpus,
                "--instrumentation_includes=io.ticklake.**:org.apache.parquet.format.**:org.roaringbitmap.**:org.apache.commons.compress.**",
                "--instrumentation_excludes=io.ticklake.it.**",
                "--custom_hook_includes=io.ticklake.**",
                "--keep_going=20",
                "-max_total_time=" + SECONDS,
                "-timeout=" + HANG_SECONDS,
                "-print_final_stats=1",
                corpus.toString());
        int status = jazzer.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();

        assertThat(status).as("Jazzer's exit status; see %s", log).isZero();
        assertThat(folder).isDirectoryNotContaining("glob:**/crash-*");
    }

    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(entry -> entry.isDirectory()
                        || NEEDED_JAR.matcher(entry.getName()).matches())
                .map(File::getPath)
                .collect(Collectors.joining(File.pathSeparator));
    }
}
