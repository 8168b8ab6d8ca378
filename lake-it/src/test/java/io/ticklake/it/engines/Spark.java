package io.ticklake.it.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.it.Programs;
import io.ticklake.it.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A session of Spark with Delta, in a process of its own that listens only on loopback. */
final class Spark implements AutoCloseable {
    private static final Path SPARK_HOME = Project.ROOT.resolve("lake-it/spark-home/target");
    private static final int LONGEST_STATEMENT_MINUTES = 5;

    private final Path folder;
    private final Process process;
    private final BufferedReader replies;
    private int statements;

    /** Its results and its log go into the folder. */
    Spark(Path folder) throws IOException {
        this.folder = folder;
        process = command(
                        folder,
                        Project.ROOT
                                .resolve("lake-it/src/test/resources/engines/SparkSql.java")
                                .toString())
                .redirectError(folder.resolve("spark.log").toFile())
                .start();
        replies = process.inputReader(UTF_8);
    }

    void run(String statement) throws Exception {
        statements++;
        process.outputWriter(UTF_8)
                .append(statement.replace('\n', ' '))
                .append('\n')
                .flush();
        String reply = CompletableFuture.supplyAsync(
                        () -> replies.lines().findFirst().orElse("Spark has ended"))
                .get(LONGEST_STATEMENT_MINUTES, TimeUnit.MINUTES);
        if (!reply.equals("done")) {
            throw new AssertionError(statement + ": " + reply + "\n" + Files.readString(folder.resolve("spark.log")));
        }
    }

    /** Runs a query, and returns the DuckDB table function that reads its result. */
    String select(String query) throws Exception {
        run(query);
        return "read_parquet('" + folder.resolve(statements + "/*.parquet") + "')";
    }

    /** The session ends with its input. */
    @Override
    public void close() throws IOException {
        try {
            process.getOutputStream().close();
            process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
        } finally {
            process.destroyForcibly();
        }
    }

    /** A JVM on Spark's class path, which runs in the folder. */
    static ProcessBuilder command(Path folder, String... mainAndArguments) throws IOException {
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
