package io.ticklake.bench.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.openjdk.jmh.util.ListStatistics;

/** One side of a race: how to run its works in a new process, and the samples that each such fork has given. */
final class Contender {
    /** The name of the sample that is a work's time. The others are {@link Counters}. */
    static final String MILLIS = "millis";

    /** Runs all works once, and returns their samples under keys such as {@code 0.millis}, numbered as the works are. */
    interface Fork {
        Properties run(boolean checked) throws IOException, InterruptedException;
    }

    private final List<String> works;
    private final Fork fork;
    private final Map<String, ListStatistics> samples = new HashMap<>();

    Contender(List<String> works, Fork fork) {
        this.works = works;
        this.fork = fork;
    }

    /** Lets the contenders take turns, so that a slow spell of the machine falls on all. The first turn checks the results. */
    static void race(int forks, List<Contender> contenders) throws IOException, InterruptedException {
        for (int turn = 0; turn < forks; turn++) {
            for (Contender contender : contenders) {
                contender.add(contender.fork.run(turn == 0));
            }
        }
    }

    boolean does(String work) {
        return works.contains(work);
    }

    /** The mean and the standard deviation over the forks. */
    Figure millis(String work) {
        return count(work, MILLIS);
    }

    Figure count(String work, String name) {
        return Figure.of(
                requireNonNull(samples.get(works.indexOf(work) + "." + name), () -> "No " + name + " for " + work));
    }

    private void add(Properties printed) {
        for (String key : printed.stringPropertyNames()) {
            samples.computeIfAbsent(key, first -> new ListStatistics())
                    .addValue(Double.parseDouble(printed.getProperty(key)));
        }
    }
}
