package io.ticklake.testservers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A main class running in a JVM of its own, with its output in files so that it can never block on a pipe. */
public final class JavaProcess implements AutoCloseable {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(3);

    /** How a process ended. */
    public record Result(int exitCode, String out, String err) {}

    private final Process process;
    private final Path out;
    private final Path err;

    /** On this JVM's class path. */
    public JavaProcess(Class<?> main, Map<String, String> environment, String... args) throws IOException {
        this(System.getProperty("java.class.path"), main, environment, args);
    }

    public JavaProcess(String classPath, Class<?> main, Map<String, String> environment, String... args)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // JVMs that start together can contend for these counters' file, and say so on standard output.
                "-XX:-UsePerfData",
                "-cp",
                classPath,
                main.getName()));
        command.addAll(List.of(args));
        out = Files.createTempFile("ticklake-test", ".out");
        err = Files.createTempFile("ticklake-test", ".err");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("AWS_") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(Map.of("AWS_EC2_METADATA_DISABLED", "true", "NO_GCE_CHECK", "true"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Waits for the process to end. */
    public Result await() throws IOException, InterruptedException {
        if (!process.waitFor(LONGEST_RUN.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException("The process is still running: " + Files.readString(err));
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** Waits for the process to succeed, and returns its standard output. */
    public String awaitOutput() throws IOException, InterruptedException {
        Result result = await();
        if (result.exitCode() != 0) {
            throw new IllegalStateException("The process failed: " + result);
        }
        return result.out();
    }

    /** Runs copies of a main class side by side, each with its number before the other arguments. */
    public static List<String> race(int copies, Class<?> main, Map<String, String> environment, String... args)
            throws IOException, InterruptedException {
        List<JavaProcess> racers = new ArrayList<>();
        try {
            for (int i = 0; i < copies; i++) {
                racers.add(new JavaProcess(
                        main,
                        environment,
                        Stream.concat(Stream.of("" + i), Stream.of(args)).toArray(String[]::new)));
            }
            List<String> outputs = new ArrayList<>();
            for (JavaProcess racer : racers) {
                outputs.add(racer.awaitOutput());
            }
            return outputs;
        } finally {
            for (JavaProcess racer : racers) {
                racer.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
    }
}
