package io.ticklake.engine.internal.table;

import io.ticklake.engine.internal.write.Target;
import io.ticklake.internal.FileEntry;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files that an operation has written and that no commit names or may yet name. Closing it deletes them. Thread-safe. */
final class PendingFiles implements AutoCloseable {
    private final Target target;
    private final Set<String> uncommitted = ConcurrentHashMap.newKeySet();

    PendingFiles(TableFiles table) {
        table.resources().requireOpen();
        target = table.target(table.log().known().spec());
    }

    /** Takes charge of new files, and returns them. */
    List<FileEntry> adopt(List<FileEntry> files) {
        adoptPaths(files.stream().map(FileEntry::path).toList());
        return files;
    }

    void adoptPaths(List<String> paths) {
        uncommitted.addAll(paths);
    }

    /** Leaves files alone from now on, since a commit may name them. */
    void release(List<String> paths) {
        paths.forEach(uncommitted::remove);
    }

    @Override
    public void close() {
        target.discard(List.copyOf(uncommitted));
        uncommitted.clear();
    }
}
