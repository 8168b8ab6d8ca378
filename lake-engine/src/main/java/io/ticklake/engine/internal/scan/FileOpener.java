package io.ticklake.engine.internal.scan;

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
    private final Source source;
    private final List<FileEntry> files;
    private final Function<FileEntry, ParquetFile> open;
    private final Deque<Task<ParquetFile>> ahead = new ArrayDeque<>();
    private int next;

    /** Opens each file by {@code open}, which several threads may call at once. */
    public FileOpener(Source source, List<FileEntry> files, Function<FileEntry, ParquetFile> open) {
        this.source = source;
        this.files = files;
        this.open = open;
    }

    /** The file that {@link #openNext} would open; null after the last. */
    public @Nullable FileEntry peek() {
        return next < files.size() ? files.get(next) : null;
    }

    public List<RowGroup> openNext() {
        int wanted = Math.min(source.store().readHints().parallelRequests(), files.size() - next);
        while (ahead.size() < wanted) {
            FileEntry coming = files.get(next + ahead.size());
            ahead.addLast(source.resources().request(() -> open.apply(coming)));
        }
        FileEntry file = files.get(next++);
        return source.rowGroups(
                file, ahead.isEmpty() ? open.apply(file) : ahead.removeFirst().join());
    }

    @Override
    public void close() {
        Task.abandonAll(ahead);
        ahead.clear();
    }
}
