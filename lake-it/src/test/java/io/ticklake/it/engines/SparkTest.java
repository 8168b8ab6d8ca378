package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Programs;
import io.ticklake.it.Project;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark with Delta, in processes of its own that listen only on loopback. Starting it is slow, so each test does much. */
@Tag("engines")
class SparkTest {
    private static final Path SPARK_HOME = Project.ROOT.resolve("lake-it/spark-home/target");
    private static final String JOB = Project.ROOT
            .resolve("lake-it/spark-backtest/target/ticklake-backtest.jar")
            .toString();

    @TempDir
    Path folder;

    private final List<String> statements = new ArrayList<>();

    @Test
    void sparkReadsTravelsAndWritesAndWeReadTheResult() throws Exception {
        DocumentedLake.create(folder);
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            SharedTable read = new SharedTable(lake, folder, "read", Partitioning.DAY);
            read.checkpoint();
            read.correctAndCompact();
            read.outgrowCheckpoints();
            read.vacuum();
            String tagged = select("SELECT * FROM " + delta("read") + " VERSION AS OF 1");
            // One query for all conditions: each branch is pruned on its own.
            String filtered = select(IntStream.range(0, SharedTable.CONDITIONS.size())
                    .mapToObj(i -> "SELECT *, " + i + " AS branch FROM " + delta("read") + " WHERE "
                            + SharedTable.CONDITIONS.get(i))
                    .collect(Collectors.joining(" UNION ALL ")));
            String documented = select(DocumentedLake.statements(DocumentedLake.example("sql", "-- Spark", folder))
                    .get(0));

            SharedTable written = new SharedTable(lake, folder, "written", Partitioning.DAY);
            long base = written.table.snapshot().version();
            statements.addAll(List.of(
                    "INSERT INTO " + delta("written") + " SELECT "
                            + SharedTable.COLUMNS.replace(" id,", " id + 100000,")
                            + ", IF(id % 2 = 1, DATE '2000-01-01', NULL) FROM " + delta("written") + " WHERE id < 50",
                    "DELETE FROM " + delta("written") + " WHERE id < 20",
                    "OPTIMIZE " + delta("written"),
                    "ALTER TABLE " + delta("written") + " SET TBLPROPERTIES ('delta.checkpointInterval' = '1')",
                    "CREATE TABLE " + delta("theirs")
                            + " USING delta PARTITIONED BY (ric) AS SELECT ts AS at, symbol AS ric, id, d38, array(id) AS ids FROM "
                            + delta("read") + " ORDER BY hash(id)"));

            Path script = Files.write(folder.resolve("script.sql"), statements);
            Programs.run(spark(
                    Project.ROOT
                            .resolve("lake-it/src/test/resources/engines/SparkSql.java")
                            .toString(),
                    script.toString()));

            read.assertWasRead(duck, "read_parquet('" + tagged + "')", 1, "TRUE");
            for (int i = 0; i < SharedTable.CONDITIONS.size(); i++) {
                read.assertWasRead(
                        duck,
                        "(FROM read_parquet('" + filtered + "') WHERE branch = " + i + ")",
                        read.table.snapshot().version(),
                        SharedTable.CONDITIONS.get(i));
            }
            Instant micros = Instant.parse("2025-03-14T13:30:00.123456Z");
            assertThat(DuckDb.rows(duck, "FROM read_parquet('" + documented + "')"))
                    .containsExactlyInAnyOrder(List.of(micros, 100.0), List.of(micros, 104.0));
            written.assertOthersWritesAreRead(duck, base);
            Scan theirs =
                    lake.scan("theirs", SourceOptions.DEFAULTS.timeColumn("at").symbolColumn("ric"));
            assertThat(Rows.replayed(theirs))
                    .isEqualTo(Rows.replayed(read.table.scan().select("ts", "symbol", "id", "d38")));
            Bars hourly = Bars.every(Duration.ofHours(1)).price("id");
            assertThat(Rows.scanned(theirs.bars(hourly)))
                    .isNotEmpty()
                    .isEqualTo(Rows.scanned(read.table.scan().bars(hourly)));
        }
    }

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

        List<String> spread = Programs.run(spark(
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

    private String delta(String table) {
        return "delta.`" + folder.resolve(table) + "`";
    }

    /** Adds a query to the script, and returns the files that will hold its result. */
    private String select(String query) {
        statements.add(query);
        return folder.resolve(statements.size() - 1 + "/*.parquet").toString();
    }

    private ProcessBuilder spark(String... mainAndArguments) throws IOException {
        // Marks the folder as a distribution, whose jars the workers give their executors.
        Files.writeString(SPARK_HOME.resolve("RELEASE"), "");
        ProcessBuilder java = Programs.java(
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-cp",
                SPARK_HOME.resolve("jars") + "/*");
        java.command().addAll(List.of(mainAndArguments));
        java.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        SPARK_HOME.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME",
                        "localhost",
                        "JAVA_HOME",
                        System.getProperty("java.home")));
        return java.directory(folder.toFile());
    }
}
