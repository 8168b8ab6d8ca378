package io.ticklake.engine.internal.write;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.error.StorageException;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.batch.Batch;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sorted runs that did not fit in memory. They are a small table in a temporary folder, one arrival key to each run, so
 * merging them is a replay: stable, parallel and bounded by the same code. Not thread-safe.
 */
final class Spills implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Spills.class);
    private static final FileOptions FORMAT = FileOptions.DEFAULTS
            .layout(Layout.BY_TIME)
            .sliceRows(1 << 16)
            .pageRows(2048)
            .targetFileBytes(1L << 40)
            .compression(Compression.NONE);

    private final Path folder;
    private final Target target;
    private final OrderedWriter writer;
    private int runs;

    Spills(Resources resources, TableSpec table, long memoryBytes) {
        Path tempDir = resources.options().tempDir();
        try {
            folder = Files.createTempDirectory(
                    Files.isDirectory(tempDir) ? tempDir : Files.createDirectories(tempDir), "ticklake-spill-");
        } catch (IOException e) {
            throw new StorageException(
                    "Cannot spill to " + tempDir + " (" + e
                            + "); choose another folder with LakeOptions.tempDir or --temp-dir",
                    false,
                    e);
        }
        target = new Target(
                resources,
                Stores.local(folder),
                "",
                table.partitioning(Partitioning.NONE).fileOptions(FORMAT),
                new Meter());
        writer = new OrderedWriter(target, Arrival.pending(0), memoryBytes);
    }

    /** Adds a run: the rows of a batch, which {@code order} puts into replay order. */
    void add(Batch rows, int[] order) {
        writer.add(rows, order, rows.size());
        writer.restart(Arrival.pending(++runs));
    }

    /** Adds a run that comes in replay order. */
    void add(Feed rows) {
        writer.addAll(rows);
        writer.restart(Arrival.pending(++runs));
    }

    /** All runs as one stream in replay order. No run may be added afterwards. */
    OrderedRows merge(long memoryBytes) {
        List<FileEntry> files = writer.finish();
        writer.close();
        return target.replay(files, memoryBytes);
    }

    @Override
    public void close() {
        writer.close();
        target.store().close();
        try (Stream<Path> contents = Files.walk(folder)) {
            for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Could not remove the spill folder {}", folder, e);
        }
    }
}
