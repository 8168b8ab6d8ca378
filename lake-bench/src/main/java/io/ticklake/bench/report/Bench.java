package io.ticklake.bench.report;

import io.ticklake.bench.Dataset;
import io.ticklake.bench.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;

/** Runs trials, races and programs. Quick mode has one fork of tiny works, and spares a new JVM where it can. */
final class Bench {
    private final boolean quick;
    private final int forks;
    private final Map<Trial, Timing> timed = new HashMap<>();
    private final Set<String> warmed = new HashSet<>();

    Bench(boolean quick, int forks) {
        this.quick = quick;
        this.forks = quick ? 1 : forks;
    }

    boolean quick() {
        return quick;
    }

    int forks() {
        return forks;
    }

    /** The values to try: in quick mode, only the first. */
    <T> List<T> cases(List<T> values) {
        return quick ? values.subList(0, 1) : values;
    }

    /** A whole workload. */
    Dataset dataset(String workload) throws SQLException {
        return quick ? Dataset.of("month", 1) : Dataset.of(workload, 0);
    }

    /** The lake that holds a whole workload. */
    Path folderOf(String workload) throws SQLException {
        try (Dataset data = dataset(workload)) {
            return data.folder();
        }
    }

    /** In this JVM. A trial that two tables show runs once. */
    Timing time(Trial trial, Pace pace) throws IOException {
        Timing timing = timed.get(trial);
        if (timing == null) {
            boolean first = pace == Pace.GRID && warmed.add(trial.suite() + trial.method());
            timing = Jmh.time(Jmh.options(trial, first ? Pace.FIRST_CELL : pace, quick));
            timed.put(trial, timing);
        }
        return timing;
    }

    /** Also counts the bytes that an operation allocates on the heap, as {@code gc.alloc.rate.norm}. */
    Timing timeAllocations(Trial trial) throws IOException {
        return Jmh.time(Jmh.options(trial, Pace.COLD, quick).addProfiler(GCProfiler.class));
    }

    Contender contender(List<Work> works) {
        return contender(Jvm.TODAY, works);
    }

    /** Each of its forks is a new JVM that does these works in turn. */
    Contender contender(Jvm jvm, List<Work> works) {
        return new Contender(works.stream().map(Work::name).toList(), checked -> {
            if (quick && jvm == Jvm.TODAY) {
                return Jmh.samples(works, quick);
            }
            List<String> flags = quick
                    ? List.of("-XX:TieredStopAtLevel=1")
                    : List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch", "-D" + Suite.UNCHECKED + "=" + !checked);
            long start = System.nanoTime();
            Properties samples = program(jvm.command(flags, Jmh.class, Jmh.arguments(works, quick)));
            System.out.printf(Locale.ROOT, "%s, %.0f s:%n", jvm, (System.nanoTime() - start) / 1e9);
            for (int i = 0; i < works.size(); i++) {
                double millis = Double.parseDouble(samples.getProperty(i + "." + Contender.MILLIS));
                System.out.printf(
                        Locale.ROOT, "%10.1f ms  %s%n", millis, works.get(i).trial());
            }
            return samples;
        });
    }

    void race(List<Contender> contenders) throws IOException, InterruptedException {
        Contender.race(forks, contenders);
    }

    /** Runs a main class in a new JVM; see {@link #program}. */
    Properties java(List<String> flags, Class<?> main, Object... args) throws IOException, InterruptedException {
        return program(Jvm.TODAY.command(
                flags, main, Stream.of(args).map(String::valueOf).toList()));
    }

    /** Runs a program, and returns the {@code name=value} lines that it prints. */
    static Properties program(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Properties printed = new Properties();
        printed.load(process.getInputStream());
        if (process.waitFor() != 0) {
            throw new IOException(
                    command.get(0) + " exited with " + process.exitValue() + " after printing " + printed);
        }
        return printed;
    }
}
