package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.it.Programs;
import io.ticklake.it.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example job, on a cluster of processes that listen only on loopback. */
@Tag("engines")
class SparkBacktestTest {
    private static final String JOB = Project.ROOT
            .resolve("lake-it/spark-backtest/target/ticklake-backtest.jar")
            .toString();

    @TempDir
    Path folder;

    @Test
    void aBacktestOnTwoExecutorsEqualsTheOneInASingleJvm() throws Exception {
        Workload month = Workload.month().sessions(4);
        try (Lake lake = TickLake.open(folder)) {
            Table trades = lake.createTable("trades", month.spec());
            month.appendTo(trades, 0, 3);
            trades.snapshot().tag("study-7");
            month.appendTo(trades, 3, 4);
        }
        List<String> local = Programs.run(Programs.java(
                        "-cp", JOB, "io.ticklake.backtest.LocalBacktest", folder.toString(), "trades", "study-7"))
                .lines()
                .toList();
        assertThat(local).hasSize(100);
        assertThat(local.stream()
                        .mapToLong(line -> Long.parseLong(line.replaceAll(".*ticks=(\\d+).*", "$1")))
                        .sum())
                .isEqualTo(3 * month.rowsPerSession());

        List<String> spread = Programs.run(Spark.command(
                        folder,
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master",
                        "local-cluster[2,1,1024]",
                        "--conf",
                        "spark.ui.enabled=false",
                        "--conf",
                        "spark.master.rest.enabled=false",
                        "--conf",
                        "spark.driver.host=127.0.0.1",
                        "--conf",
                        "spark.cores.max=2",
                        "--conf",
                        "spark.scheduler.minRegisteredResourcesRatio=1",
                        "--conf",
                        "spark.scheduler.maxRegisteredResourcesWaitingTime=5min",
                        "--conf",
                        "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
                        "--class",
                        "io.ticklake.backtest.SparkBacktest",
                        JOB,
                        folder.toString(),
                        "trades",
                        "study-7"))
                .lines()
                .toList();

        assertThat(spread)
                .startsWith(local.toArray(String[]::new))
                .endsWith("6 pieces ran in 2 processes")
                .hasSize(101);
    }
}
