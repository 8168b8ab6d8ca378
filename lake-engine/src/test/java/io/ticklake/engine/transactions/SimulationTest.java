package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the {@link Simulation}. {@code -Dticklake.seeds=N} and {@code -Dticklake.firstSeed=N} choose other seeds. */
class SimulationTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @TempDir
    Path tempDir;

    @AfterEach
    void stopThreads() {
        threads.shutdown();
    }

    @Test
    void everyVersionEqualsTheModelUnderRacesFaultsAndCrashes() throws IOException {
        long first = Long.getLong("ticklake.firstSeed", 0);
        long seeds = Long.getLong("ticklake.seeds", 200);
        Map<String, Long> seen = new TreeMap<>();
        List<String> events = List.of(
                "version ",
                "stalls at",
                "fails at",
                "crashes at",
                "put is delayed",
                "UnknownOutcome",
                "Conflict",
                "write spills",
                "false 200 at UPLOAD",
                "false 200 at COMMIT",
                "false 200 at DELETE",
                "lost version is refused",
                "clock reset",
                "set aside",
                "write is torn",
                "commit under way",
                ": dedupe");
        for (long seed = first; seed < first + seeds; seed++) {
            for (String step : run(seed)) {
                events.stream().filter(step::contains).forEach(event -> seen.merge(event, 1L, Long::sum));
            }
        }
        System.out.println(seeds + " seeds: " + seen);
        if (seeds >= 200) {
            assertThat(seen).as("the runs reach every kind of trouble").containsOnlyKeys(events);
        }
    }

    @Test
    void aSeedAlwaysRunsTheSameWay() throws IOException {
        for (long seed = 0; seed < 10; seed++) {
            assertThat(run(seed)).isEqualTo(run(seed));
        }
    }

    private List<String> run(long seed) throws IOException {
        Path folder = Files.createTempDirectory(tempDir, "seed");
        List<String> steps = new Simulation(seed, folder).run(threads);
        try (Stream<Path> contents = Files.walk(folder)) {
            contents.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        }
        return steps;
    }
}
