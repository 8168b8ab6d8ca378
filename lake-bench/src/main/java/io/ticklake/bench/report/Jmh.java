package io.ticklake.bench.report;

import io.ticklake.bench.Counters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Has JMH run trials in this JVM. As a program it is one fork of a contender, and prints what {@link Contender.Fork} returns. */
public final class Jmh {
    private static final Path LOG = Path.of("lake-bench", "target", "jmh.log");

    private Jmh() {}

    /** The arguments are whether to be quick, and then each work's pace and {@linkplain Trial#toString() trial}. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        List<Work> works = new ArrayList<>();
        for (int i = 1; i < args.length; i += 2) {
            works.add(new Work("", Trial.parse(args[i + 1]), Pace.valueOf(args[i])));
        }
        samples(works, Boolean.parseBoolean(args[0])).store(System.out, null);
        System.exit(0);
    }

    static List<String> arguments(List<Work> works, boolean quick) {
        List<String> args = new ArrayList<>(List.of(String.valueOf(quick)));
        works.forEach(
                work -> args.addAll(List.of(work.pace().name(), work.trial().toString())));
        return args;
    }

    /** Runs the works one after another. A work's time is the median of its iterations. */
    static Properties samples(List<Work> works, boolean quick) throws IOException {
        Properties samples = new Properties();
        for (int i = 0; i < works.size(); i++) {
            String prefix = i + ".";
            RunResult result = run(options(works.get(i).trial(), works.get(i).pace(), quick));
            samples.setProperty(
                    prefix + Contender.MILLIS,
                    String.valueOf(result.getPrimaryResult().getStatistics().getPercentile(50)));
            countsOf(result).forEach((name, count) -> samples.setProperty(prefix + name, count.toString()));
        }
        return samples;
    }

    static Timing time(ChainedOptionsBuilder options) throws IOException {
        RunResult result = run(options);
        return new Timing(Figure.of(result.getPrimaryResult().getStatistics()), countsOf(result));
    }

    /** Quick mode gives a trial one operation, on one session of the month. */
    static ChainedOptionsBuilder options(Trial trial, Pace pace, boolean quick) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(trial.suite().getName() + "." + trial.method()) + "$")
                .forks(0)
                .warmupIterations(quick ? 0 : pace.warmups)
                .warmupTime(TimeValue.milliseconds(pace.warmupMillis))
                .measurementIterations(quick ? 1 : pace.iterations)
                .measurementTime(TimeValue.milliseconds(quick ? 1 : pace.iterationMillis))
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

    private static RunResult run(ChainedOptionsBuilder options) throws IOException {
        Counters.clear();
        try {
            return new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            throw new IOException("A trial failed:\n" + Files.readString(LOG), e);
        }
    }

    private static Map<String, Double> countsOf(RunResult result) {
        Map<String, Double> counts = new HashMap<>();
        result.getSecondaryResults().forEach((name, count) -> counts.put(name, count.getScore()));
        return counts;
    }
}
