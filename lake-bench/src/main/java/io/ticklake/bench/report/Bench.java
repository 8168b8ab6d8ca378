package io.ticklake.bench.report;

import io.ticklake.bench.Counters;
import io.ticklake.bench.Dataset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs trials and programs. Quick mode gives each trial one operation, on one session of the month, in this JVM. */
final class Bench {
    private static final Path LOG = Path.of("lake-bench", "target", "jmh.log");
    private static final int FIRST_WARMUPS = 15;

    private final boolean quick;
    private final Map<Trial, Timing> timed = new HashMap<>();
    private final Set<String> warmed = new HashSet<>();

    Bench(boolean quick) {
        this.quick = quick;
    }

    boolean quick() {
        return quick;
    }

    /** The values to try: in quick mode, only the first. */
    <T> List<T> cases(List<T> values) {
        return quick ? values.subList(0, 1) : values;
    }

    /** The lake that holds a whole workload. */
    Path folderOf(String workload) throws SQLException {
        try (Dataset data = quick ? Dataset.of("month", 1) : Dataset.of(workload, 0)) {
            return data.folder();
        }
    }

    /** A trial that two sections show runs once. */
    Timing time(Trial trial, Pace pace) throws IOException {
        Timing timing = timed.get(trial);
        if (timing == null) {
            timing = run(trial, options(trial, pace));
            timed.put(trial, timing);
        }
        return timing;
    }

    /** Also counts the bytes that an operation allocates on the heap, as {@code gc.alloc.rate.norm}. */
    Timing timeAllocations(Trial trial) throws IOException {
        return run(trial, options(trial, Pace.STEADY).addProfiler(GCProfiler.class));
    }

    /** On the Java of {@link Machine#newerJdk()}, with the flags that Hardwood asks for. */
    Timing timeOnNewerJava(Trial trial, Pace pace, Path jdk) throws IOException {
        return run(
                trial,
                options(trial, pace)
                        .forks(1)
                        .jvm(jdk.resolve("bin/java").toString())
                        .jvmArgsPrepend(
                                "--add-modules=jdk.incubator.vector",
                                "--enable-native-access=ALL-UNNAMED",
                                "-Dio.netty.noUnsafe=false"));
    }

    /** Runs a main class in a new JVM; see {@link #program}. */
    Properties java(List<String> flags, Class<?> main, Object... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Stream.of(args).map(String::valueOf).forEach(command::add);
        return program(main.getSimpleName() + " " + List.of(args), command);
    }

    /** Runs a program, and returns the {@code name=value} lines that it prints. */
    Properties program(String name, List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Properties printed = new Properties();
        printed.load(process.getInputStream());
        if (process.waitFor() != 0) {
            throw new IOException(name + " exited with " + process.exitValue() + " after printing " + printed);
        }
        System.out.println(name + ": " + printed);
        return printed;
    }

    private ChainedOptionsBuilder options(Trial trial, Pace pace) {
        // A suite's first trial in this JVM has to warm it for the rest.
        boolean cold = (pace == Pace.GRID || pace == Pace.BRIEF)
                && warmed.add(trial.suite() + trial.method() + trial.params().get("engine"));
        TimeValue length = TimeValue.milliseconds(quick ? 1 : pace.iterationMillis);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(trial.suite().getName() + "." + trial.method()) + "$")
                .forks(quick ? 0 : pace.forks)
                .warmupIterations(quick ? 0 : cold ? FIRST_WARMUPS : pace.warmups)
                .warmupTime(length)
                .measurementIterations(quick ? 1 : pace.iterations)
                .measurementTime(length)
                .addProfiler(Counters.class)
                .shouldFailOnError(true)
                .output(LOG.toString());
        (quick ? shrunk(trial) : trial).params().forEach((name, value) -> options.param(name, value));
        return options;
    }

    private static Trial shrunk(Trial trial) {
        boolean large = Set.of("quarter", "heavy-day").contains(trial.params().getOrDefault("workload", "quarter"));
        return (large ? trial.with("workload", "month") : trial).with("sessions", 1);
    }

    private static Timing run(Trial trial, ChainedOptionsBuilder options) throws IOException {
        Counters.clear();
        RunResult result;
        try {
            result = new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            throw new IOException(trial + " failed:\n" + Files.readString(LOG), e);
        }
        Map<String, Double> counts = new HashMap<>();
        result.getSecondaryResults().forEach((name, count) -> counts.put(name, count.getScore()));
        Timing timing = new Timing(Figure.of(result.getPrimaryResult().getStatistics()), counts);
        System.out.println(trial + ": " + timing.millis() + " ms");
        return timing;
    }
}
