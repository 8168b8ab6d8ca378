package io.ticklake.cli;

import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.engine.TickLake;
import io.ticklake.error.StorageException;
import io.ticklake.importer.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Take the tour: write a table, travel in time, backtest, correct, compact and vacuum.")
final class DemoCommand extends LakeCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The lake to write into; by default a new temporary folder.")
    @Nullable
    String folder;

    @Mixin
    WorkloadOptions options = new WorkloadOptions();

    @Override
    String lakeLocation() {
        if (folder == null) {
            try {
                folder = Files.createTempDirectory("ticklake-demo-").toString();
            } catch (IOException e) {
                throw new StorageException(
                        "Cannot make a temporary folder (" + e + "); name a folder for the demo", false, e);
            }
        }
        return folder;
    }

    @Override
    long run(Lake lake) {
        // The tour deletes and vacuums, so it never touches a table that is already there.
        String base = options.quotes ? "quotes" : "trades";
        String name = base;
        for (int number = 2; lake.findTable(name).isPresent(); number++) {
            name = base + "-" + number;
        }
        Workload workload = options.workload();
        if (workload.spec().bookEvents() != null) {
            throw new UsageException("The tour needs trades or quotes; 'ticklake generate' makes orders");
        }
        // Without partitions each session's write is one file, and compaction has something to do.
        Table table = lake.createTable(name, workload.spec().partitioning(Partitioning.NONE));
        TableRef made = new TableRef(lakeLocation(), name, null);
        Path cache = temporaryCacheFolder();
        try (Lake cached = TickLake.open(lakeLocation(), options().replayCache(cache, DEFAULT_CACHE_BYTES))) {
            return new Tour(table, cached.table(name), made.location(), workload, console()).run();
        } finally {
            deleteAll(cache.toFile());
        }
    }

    private Path temporaryCacheFolder() {
        try {
            return Files.createTempDirectory(Files.createDirectories(options().tempDir()), "ticklake-replays-");
        } catch (IOException e) {
            throw new StorageException(
                    "Cannot make a temporary folder (" + e + "); name another with --temp-dir", false, e);
        }
    }

    private static void deleteAll(File file) {
        Stream.ofNullable(file.listFiles()).flatMap(Stream::of).forEach(DemoCommand::deleteAll);
        file.delete();
    }
}
