package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @TempDir
    Path lake;

    @Test
    void theTourTellsTheStoryOfAMonth() {
        String tour = Run.ok("demo", lake).out();
        assertThat(tour)
                .containsSubsequence(
                        "15 live files",
                        "20 live files",
                        "version 1, with 1,500,000",
                        "BAGO on 2025-03-14",
                        "2,000,000 ticks in",
                        "0 of 20 parts from the cache",
                        "20 of 20 parts from the cache and 0 B from the table: the same",
                        "ticks of 2025-03-14 with size 1",
                        "20 live files",
                        "the same",
                        "1 live file",
                        "the same",
                        "21 of 22 files",
                        "expired");
        assertThat(Run.ok(
                                "scan",
                                lake.resolve("trades@study"),
                                "--where",
                                "date = '2025-03-14' AND size = 1",
                                "--stats")
                        .stats()
                        .get("rows")
                        .asInt())
                .isZero();
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void aSecondTourLeavesTheEarlierTableAlone() {
        Run.ok("demo", lake, "--sessions", 1);
        String history = Run.ok("history", lake.resolve("trades")).out();
        assertThat(Run.ok("demo", lake, "--sessions", 2).out()).contains("trades-2");
        assertThat(Run.ok("history", lake.resolve("trades")).out()).isEqualTo(history);
    }
}
