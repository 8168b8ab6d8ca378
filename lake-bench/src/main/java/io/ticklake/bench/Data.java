package io.ticklake.bench;

import io.ticklake.Lake;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * The folder that {@code ticklake.benchData} names, in which the suites make their data once and keep it. Each version of
 * TickLake writes its own tables, into {@code today} or {@code release}. What depends on neither lies in {@code shared}.
 */
public final class Data {
    /** The system property that says which version this JVM runs. */
    public static final String VERSION = "ticklake.benchVersion";

    private Data() {}

    /** A folder for what this JVM's version writes. */
    public static Path folder(String name) {
        return root().resolve(System.getProperty(VERSION, "today")).resolve(name);
    }

    /** A folder for the peers' files, inputs and expected checksums. */
    public static Path shared(String name) {
        return root().resolve("shared").resolve(name);
    }

    /** A table that is created if it is missing, and filled if it is empty. */
    public static Table table(Lake lake, String name, TableSpec spec, Consumer<Table> fill) {
        Table table = lake.findTable(name).orElseGet(() -> lake.createTable(name, spec));
        if (table.snapshot().version() == 0) {
            fill.accept(table);
        }
        return table;
    }

    /** A local lake; with a latency, it delays every request and is read as a bucket is. */
    public static Lake open(Path folder, int latencyMillis) {
        return latencyMillis == 0
                ? TickLake.open(folder)
                : TickLake.open(Stores.withLatency(Stores.local(folder), Duration.ofMillis(latencyMillis)));
    }

    /** Appends rows to a table, as one write and one commit. */
    public static void copy(TickSource rows, Table table) {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = rows.toArrow(allocator)) {
            table.append(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The size of the files below a folder that pass a test. */
    public static long bytes(Path folder, Predicate<Path> counted) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .filter(counted)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static Path root() {
        return Path.of(System.getProperty("ticklake.benchData", "target/data")).toAbsolutePath();
    }
}
