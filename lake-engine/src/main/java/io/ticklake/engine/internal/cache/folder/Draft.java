package io.ticklake.engine.internal.cache.folder;

import io.ticklake.store.internal.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * An entry that is being written, in the folder {@code drafts}. It becomes an entry by a rename, or else is deleted when it
 * is closed. Nothing is synced: what a power cut damages fails its checksums.
 *
 * <p>Its writer locks the file, so an entry has one writer at a time, and a draft without a lock is a killed process's. The
 * file's length is the room that it has reserved, so that any process can count it. Not thread-safe.
 */
public final class Draft implements AutoCloseable {
    private static final String FOLDER = "drafts";

    /** Room is reserved ahead, so that the ledger is seldom needed, but by no more than this fraction of the limit. */
    private static final int AHEAD_DIVISOR = 64;

    private static final long MAX_AHEAD_BYTES = 2 << 20;

    /** This process's drafts, with the ids of their threads. On POSIX, probing a lock of one's own would release it. */
    private static final Map<Path, Long> WRITERS = new ConcurrentHashMap<>();

    private final Path root;
    private final long maxBytes;
    private final EntryName name;
    private final Supplier<Instant> keepSince;
    private final Path path;
    private final RandomAccessFile file;
    private long writtenBytes;
    private long reservedBytes;
    private boolean closed;

    private Draft(Path root, long maxBytes, EntryName name, Supplier<Instant> keepSince) throws IOException {
        this.root = root;
        this.maxBytes = maxBytes;
        this.name = name;
        this.keepSince = keepSince;
        this.path = pathOf(root, name);
        this.file = new RandomAccessFile(PrivateFiles.createFile(path).toFile(), "rw");
    }

    /** Empty if another writer has this entry, or has finished it. */
    static Optional<Draft> begin(Path root, long maxBytes, EntryName name, Supplier<Instant> keepSince)
            throws IOException {
        Path path = pathOf(root, name);
        return Ledger.locked(root, ledger -> {
            PrivateFiles.createFolders(root.resolve(FOLDER));
            removeLeftovers(root, ledger);
            if (WRITERS.containsKey(path) || Files.exists(path) || Files.exists(name.fileIn(root))) {
                return Optional.empty();
            }
            Draft draft = new Draft(root, maxBytes, name, keepSince);
            try {
                draft.file.getChannel().lock();
                draft.charge(ledger, Ledger.diskBytes(0));
            } catch (IOException e) {
                draft.file.close();
                Files.deleteIfExists(path);
                throw e;
            }
            WRITERS.put(path, Thread.currentThread().getId());
            return Optional.of(draft);
        });
    }

    /** When another thread or process last wrote to an entry's draft, in epoch milliseconds; 0 if none has one. */
    static long lastWriteByAnother(Path root, EntryName name) {
        Path path = pathOf(root, name);
        boolean own = Long.valueOf(Thread.currentThread().getId()).equals(WRITERS.get(path));
        return own ? 0 : path.toFile().lastModified();
    }

    static long diskBytesIn(Path root) {
        return Arrays.stream(allIn(root))
                .mapToLong(draft -> Ledger.diskBytes(draft.length()))
                .sum();
    }

    public EntryName name() {
        return name;
    }

    /** Appends a buffer's remaining bytes. */
    public void write(ByteBuffer bytes) throws IOException {
        long end = writtenBytes + bytes.remaining();
        if (end > reservedBytes) {
            reserve(end + Math.min(Math.min(4 * end, MAX_AHEAD_BYTES), maxBytes / AHEAD_DIVISOR));
        }
        while (bytes.hasRemaining()) {
            writtenBytes += file.getChannel().write(bytes, writtenBytes);
        }
    }

    /** Makes it an entry, in place of those whose rows it has too. If the folder was deleted meanwhile, it is lost. */
    public void publish() throws IOException {
        Ledger.locked(root, ledger -> {
            if (isStillThere()) {
                file.setLength(writtenBytes);
                ledger.subtract(Ledger.diskBytes(reservedBytes) - Ledger.diskBytes(writtenBytes));
                reservedBytes = writtenBytes;
                file.close(); // Windows renames no open file. The ledger's lock protects it from here on.
                for (EntryName narrower : EntryName.allOf(root, name.key())) {
                    if (name.covers(narrower)) {
                        ledger.delete(narrower.fileIn(root));
                    }
                }
                PrivateFiles.createFolders(root.resolve(name.key()));
                Files.move(path, name.fileIn(root), StandardCopyOption.ATOMIC_MOVE);
                Files.setLastModifiedTime(name.fileIn(root), FileTime.from(Instant.now()));
            }
            release();
            return true;
        });
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        try {
            if (isStillThere()) {
                Ledger.locked(root, ledger -> {
                    ledger.delete(path);
                    return true;
                });
            }
        } finally {
            release();
        }
    }

    private void release() throws IOException {
        closed = true;
        try (file) {
            WRITERS.remove(path);
        }
    }

    /** After the folder was deleted, the path may be that of another process's draft. */
    private boolean isStillThere() {
        return path.toFile().isFile() && path.toFile().length() == reservedBytes;
    }

    private void reserve(long bytes) throws IOException {
        Ledger.locked(root, ledger -> {
            charge(ledger, Ledger.diskBytes(bytes) - Ledger.diskBytes(reservedBytes));
            file.setLength(bytes);
            reservedBytes = bytes;
            return true;
        });
    }

    private void charge(Ledger ledger, long moreBytes) throws IOException {
        long used = ledger.count();
        if (used == Ledger.UNKNOWN) {
            used = Eviction.downTo(root, Long.MAX_VALUE, Instant.MIN);
        }
        if (used > maxBytes - moreBytes) {
            // A sixteenth to spare, so that the folder is not walked for every entry.
            used = Eviction.downTo(root, maxBytes - Math.max(maxBytes / 16, moreBytes), keepSince.get());
        }
        boolean fits = used <= maxBytes - moreBytes;
        ledger.set(fits ? used + moreBytes : used);
        if (!fits) {
            throw new CacheFullException(maxBytes);
        }
    }

    private static void removeLeftovers(Path root, Ledger ledger) throws IOException {
        for (File draft : allIn(root)) {
            if (!WRITERS.containsKey(draft.toPath()) && !isLocked(draft.toPath())) {
                ledger.delete(draft.toPath());
            }
        }
    }

    private static boolean isLocked(Path draft) throws IOException {
        try (FileChannel probe = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            return probe.tryLock() == null;
        } catch (OverlappingFileLockException heldInAnotherClassLoader) {
            return true;
        } catch (NoSuchFileException deleted) {
            return false;
        }
    }

    private static File[] allIn(Path root) {
        File[] drafts = root.resolve(FOLDER).toFile().listFiles(File::isFile);
        return drafts == null ? new File[0] : drafts;
    }

    private static Path pathOf(Path root, EntryName name) {
        return root.resolve(FOLDER).resolve(name.toString());
    }
}
