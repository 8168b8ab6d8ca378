package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Task;
import io.ticklake.internal.FileEntry;
import io.ticklake.parquet.internal.read.ParquetFile;
import io.ticklake.parquet.internal.read.RowGroup;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens files in a given order, on demand. In a bucket it keeps the next footers on their way. Not thread-safe. */
public final class FileOpener implements AutoCloseable {
    private final FileSet source;
    private final List<FileEntry> files;
    private final Function<FileEntry, ParquetFile> open;
    private final long maxBytesAhead;
    private final MemoryBudget.Reservation memory;
    private final Deque<Task<ParquetFile>> ahead = new ArrayDeque<>();
    private long bytesAhead;
    private int next;

    /** For a read that plans for all the free memory. */
    public FileOpener(FileSet source, List<FileEntry> files) {
        this(source, files, source.resources().memory().planningBytes(), source::open);
    }

    /**
     * Opens each file by {@code open}, which several threads may call at once. Small files come whole, so those on their
     * way are kept to a quarter of the read's {@code memoryBytes}.
     */
    public FileOpener(FileSet source, List<FileEntry> files, long memoryBytes, Function<FileEntry, ParquetFile> open) {
        this.source = source;
        this.files = files;
        this.open = open;
        this.maxBytesAhead = memoryBytes / 4;
        this.memory = source.resources().memory().reservation();
    }

    /** The file that {@link #openNext} would open; null after the last. */
    public @Nullable FileEntry peek() {
        return next < files.size() ? files.get(next) : null;
    }

    public List<RowGroup> openNext() {
        requestAhead();
        FileEntry file = files.get(next++);
        if (next == files.size()) {
            memory.close();
        }
        if (ahead.isEmpty()) {
            return source.rowGroups(file, open.apply(file));
        }
        bytesAhead -= source.firstReadBytes(file);
        return source.rowGroups(file, ahead.removeFirst().join());
    }

    @Override
    public void close() {
        Task.abandonAll(ahead);
        ahead.clear();
        memory.close();
    }

    private void requestAhead() {
        int wanted = Math.min(source.store().readHints().parallelRequests(), files.size() - next);
        while (ahead.size() < wanted) {
            FileEntry coming = files.get(next + ahead.size());
            long bytes = bytesAhead + source.firstReadBytes(coming);
            if (bytes > maxBytesAhead || !memory.tryGrowTo(bytes)) {
                return;
            }
            bytesAhead = bytes;
            ahead.addLast(source.resources().request(() -> open.apply(coming)));
        }
    }
}
