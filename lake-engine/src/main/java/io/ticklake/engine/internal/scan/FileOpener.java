package io.ticklake.engine.internal.scan;

import io.ticklake.engine.internal.work.Grant;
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

/** Opens files in a given order, on demand. In a bucket it keeps the next footers and deletion vectors on their way. Not thread-safe. */
public final class FileOpener implements AutoCloseable {
    /** Small files come whole, so those on their way are kept to this fraction of the grant. */
    private static final int AHEAD_DIVISOR = 4;

    private final FileSet files;
    private final Footers footers;
    private final List<FileEntry> entries;
    private final Function<FileEntry, ParquetFile> open;
    private final Grant grant;
    private final MemoryBudget.Reservation memory;
    private final Deque<Task<List<RowGroup>>> ahead = new ArrayDeque<>();
    private long bytesAhead;
    private int next;

    /** Opens all the files of a set, in their order. */
    public FileOpener(FileSet files, Grant grant) {
        this(files, files.files(), grant, new Footers(files)::open);
    }

    /** Opens each of the entries by {@code open}, which several threads may call at once. */
    public FileOpener(FileSet files, List<FileEntry> entries, Grant grant, Function<FileEntry, ParquetFile> open) {
        this.files = files;
        this.footers = new Footers(files);
        this.entries = entries;
        this.open = open;
        this.grant = grant;
        this.memory = grant.reservation();
    }

    /** The file that {@link #openNext} would open; null after the last. */
    public @Nullable FileEntry peek() {
        return next < entries.size() ? entries.get(next) : null;
    }

    public List<RowGroup> openNext() {
        grant.requireNotCancelled();
        requestAhead();
        FileEntry file = entries.get(next++);
        if (next == entries.size()) {
            memory.close();
        }
        if (ahead.isEmpty()) {
            return rowGroupsOf(file);
        }
        bytesAhead -= footers.firstReadBytes(file);
        return ahead.removeFirst().join();
    }

    @Override
    public void close() {
        Task.abandonAll(ahead);
        ahead.clear();
        memory.close();
    }

    private List<RowGroup> rowGroupsOf(FileEntry file) {
        return footers.rowGroups(file, open.apply(file));
    }

    private void requestAhead() {
        int wanted = Math.min(files.folder().readHints().parallelRequests(), entries.size() - next);
        while (ahead.size() < wanted) {
            FileEntry coming = entries.get(next + ahead.size());
            long bytes = bytesAhead + footers.firstReadBytes(coming);
            if (bytes > grant.bytes() / AHEAD_DIVISOR || !memory.tryGrowTo(bytes)) {
                return;
            }
            bytesAhead = bytes;
            ahead.addLast(files.resources().request(() -> rowGroupsOf(coming)));
        }
    }
}
