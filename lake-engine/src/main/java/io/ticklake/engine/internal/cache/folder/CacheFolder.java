package io.ticklake.engine.internal.cache.folder;

import io.ticklake.error.InvalidInputException;
import io.ticklake.store.internal.LocalFiles;
import io.ticklake.store.internal.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A lake's replay cache on disk. Readers take no lock, as an entry appears by a rename and never changes. Writers of all
 * processes take turns at the {@link Ledger}. A file's modification time is that of its last use. Thread-safe.
 */
public final class CacheFolder {
    private static final Logger LOG = LoggerFactory.getLogger(CacheFolder.class);

    /** A folder of its own, so that eviction never meets a user's files, or those of another format. */
    private final Path root;

    private final long maxBytes;
    private final AtomicBoolean warned = new AtomicBoolean();

    /** Creates nothing yet. */
    public CacheFolder(Path folder, long maxBytes) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InvalidInputException("The replay cache needs a folder, and " + folder + " is a file");
        }
        this.root = folder.toAbsolutePath().resolve("ticklake-replays-v1");
        this.maxBytes = maxBytes;
    }

    /** Creates the folder if it is missing, and says whether it is this user's alone, so that its entries can be trusted. */
    public boolean claim() {
        try {
            PrivateFiles.claimFolder(root);
            return true;
        } catch (IOException e) {
            report(e);
            return false;
        }
    }

    /** An entry that has all the wanted rows, if there is one. */
    public @Nullable EntryName find(EntryName wanted) {
        for (EntryName name : EntryName.allOf(root, wanted.key())) {
            if (name.covers(wanted)) {
                return name;
            }
        }
        return null;
    }

    /** On POSIX, the channel goes on working if the entry is evicted. */
    public FileChannel open(EntryName name) throws IOException {
        markUsed(name);
        return FileChannel.open(name.fileIn(root));
    }

    public void markUsed(EntryName name) {
        try {
            Files.setLastModifiedTime(name.fileIn(root), FileTime.from(Instant.now()));
        } catch (IOException e) {
            report(e);
        }
    }

    /** Deletes an entry that is damaged. */
    public void remove(EntryName name) {
        try {
            Ledger.locked(root.toRealPath(), ledger -> {
                ledger.delete(name.fileIn(root));
                return root.resolve(name.key()).toFile().delete(); // Succeeds once it is empty.
            });
        } catch (IOException e) {
            report(e);
        }
    }

    /**
     * Begins to write an entry; null if another writer has done so.
     *
     * @param keepSince is asked before any eviction, which then spares the entries that were used since that time
     */
    public @Nullable Draft begin(EntryName name, Supplier<Instant> keepSince) throws IOException {
        return Draft.begin(PrivateFiles.claimFolder(root), maxBytes, name, keepSince)
                .orElse(null);
    }

    /** When another thread or process last added to an entry that it is writing, in epoch milliseconds; 0 if none is. */
    public long lastWriteByAnother(EntryName name) {
        try {
            return Draft.lastWriteByAnother(root.toRealPath(), name);
        } catch (IOException deleted) {
            return 0;
        }
    }

    /** Logs the first failure that the user should know of. A deleted folder and an interrupt are none. */
    public void report(Exception failure) {
        boolean expected =
                failure instanceof NoSuchFileException || Thread.currentThread().isInterrupted();
        if (!expected && !warned.getAndSet(true)) {
            LOG.warn(
                    "Some ticks are read from their table and not from the replay cache in {}: {}",
                    root.getParent(),
                    LocalFiles.reason(failure));
        }
    }
}
