package io.ticklake.engine.internal.write;

import io.ticklake.TableSpec;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.internal.Arrival;
import io.ticklake.internal.DataFileNames;
import io.ticklake.internal.FileEntry;
import io.ticklake.parquet.internal.write.ParquetWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays encoded row groups into files. A file is made durable on another thread while the next is written. Not thread-safe. */
final class FileSink implements AutoCloseable {
    /** A sync or an upload mostly waits, so several overlap well. */
    private static final int MIN_FINISHING = 4;

    /** In a bucket each holds a part of its file in memory. */
    private static final long MAX_FINISHING_BYTES = 32 << 20;

    /** A table with this many columns can fill a footer long before its file has the target size. */
    private static final int WIDE_COLUMNS = 64;

    /** The metadata of each column chunk is held until its file ends, and again by each reader: about 700 bytes. */
    private static final int MAX_WIDE_CHUNKS = 1 << 14;

    private static final int MIN_TAIL_BYTES_PER_CHUNK = 64;

    private record Finishing(ParquetWriter writer, long bytes, Task<FileEntry> entry) {}

    private final Target target;
    private final Deque<Finishing> finishing = new ArrayDeque<>();
    private final List<FileEntry> finished = new ArrayList<>();

    /** Every file begun, until {@link #finish} hands them over. */
    private final List<String> paths = new ArrayList<>();

    private @Nullable ParquetWriter open;
    private long rowGroups;

    FileSink(Target target) {
        this.target = target;
    }

    /** Whether a file of a wide table may have been ended for the size of its footer. */
    static boolean hasFullFooter(TableSpec table, FileEntry file) {
        return table.schema().size() >= WIDE_COLUMNS && file.tailBytes() >= MAX_WIDE_CHUNKS * MIN_TAIL_BYTES_PER_CHUNK;
    }

    void add(Segment.Piece piece) {
        if (open == null) {
            String path = piece.partition().folder() + DataFileNames.newName();
            paths.add(path);
            rowGroups = 0;
            open = new ParquetWriter(
                    target.store().upload(target.prefix() + path, target.meter()), target.table(), target.names());
        }
        ParquetWriter writer = open;
        writer.add(piece.rowGroup());
        rowGroups++;
        int columns = target.table().schema().size();
        boolean full = writer.size() >= target.table().fileOptions().targetFileBytes()
                || (columns >= WIDE_COLUMNS && rowGroups * columns >= MAX_WIDE_CHUNKS);
        if (piece.fileEnd() == Segment.FileEnd.REQUIRED || (piece.fileEnd() == Segment.FileEnd.IF_FULL && full)) {
            String path = paths.get(paths.size() - 1);
            Partition partition = piece.partition();
            Arrival arrival = piece.arrival();
            finishing.addLast(new Finishing(
                    writer,
                    writer.size(),
                    target.resources().request(() -> describe(writer.finish(), path, partition, arrival))));
            open = null;
            while (isBacklogged()) {
                awaitOldest();
            }
        }
    }

    /** Waits until all files are durable, and hands them over: from here on, closing leaves them alone. */
    List<FileEntry> finish() {
        while (!finishing.isEmpty()) {
            awaitOldest();
        }
        paths.clear();
        return List.copyOf(finished);
    }

    /** Removes every file that was not handed over. */
    @Override
    public void close() {
        for (Finishing file : finishing) {
            file.entry.abandon();
            file.writer.close();
        }
        finishing.clear();
        if (open != null) {
            open.close();
            open = null;
        }
        target.discard(paths);
        paths.clear();
    }

    private boolean isBacklogged() {
        return finishing.size()
                        > Math.max(MIN_FINISHING, target.store().readHints().parallelRequests())
                || (finishing.size() > 1
                        && finishing.stream().mapToLong(Finishing::bytes).sum() > MAX_FINISHING_BYTES);
    }

    private void awaitOldest() {
        finished.add(finishing.getFirst().entry.join());
        finishing.removeFirst().writer.close();
    }

    private FileEntry describe(ParquetWriter.Written file, String path, Partition partition, Arrival arrival) {
        long now = target.resources().options().clock().millis();
        return new FileEntry(
                path,
                file.bytes(),
                now,
                partition.values(),
                file.rows(),
                file.stats(),
                arrival,
                target.table().fileOptions().layout(),
                file.tailBytes(),
                target.names(),
                null);
    }
}
