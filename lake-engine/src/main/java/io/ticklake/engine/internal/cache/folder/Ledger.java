package io.ticklake.engine.internal.cache.folder;

import io.ticklake.store.internal.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * The count of the bytes that a cache's folder takes, in a file whose lock makes all writers take turns. The count is raised
 * before a file grows and lowered after one is deleted. So a crash can only leave it too high, which the next eviction corrects.
 */
final class Ledger {
    /** The count of a ledger that is new or damaged. */
    static final long UNKNOWN = -1;

    private static final int DISK_PAGE_BYTES = 4 << 10;

    /** What is done under the lock. */
    interface Work<T> {
        T run(Ledger ledger) throws IOException;
    }

    private final RandomAccessFile file;

    private Ledger(RandomAccessFile file) {
        this.file = file;
    }

    /** Does some work while no other thread or process changes the folder, whose real path this is. */
    static <T> T locked(Path root, Work<T> work) throws IOException {
        // A file lock belongs to the whole process, so its threads take turns first, on the one object that they all
        // share.
        synchronized (root.toString().intern()) {
            try (RandomAccessFile file = new RandomAccessFile(
                    PrivateFiles.createFile(root.resolve("ledger")).toFile(), "rw")) {
                file.getChannel().lock(); // Released when the file is closed.
                return work.run(new Ledger(file));
            }
        }
    }

    /** What a file of this length counts as: whole disk pages, with one more for its folder. */
    static long diskBytes(long length) {
        return (length / DISK_PAGE_BYTES + 2) * DISK_PAGE_BYTES;
    }

    /** The count is stored with its complement, by which damage shows. */
    long count() throws IOException {
        ByteBuffer stored = ByteBuffer.allocate(2 * Long.BYTES);
        file.seek(0);
        boolean whole = file.read(stored.array()) == stored.capacity();
        long count = stored.getLong();
        return whole && count >= 0 && stored.getLong() == ~count ? count : UNKNOWN;
    }

    void set(long count) throws IOException {
        file.seek(0);
        file.write(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(count)
                .putLong(~count)
                .array());
    }

    void subtract(long bytes) throws IOException {
        // A count that is unknown, or too low for this, becomes negative and so is unknown.
        set(count() - bytes);
    }

    /** Deletes a file, if it is there, and takes it off the count. */
    void delete(Path counted) throws IOException {
        long length = counted.toFile().length();
        if (counted.toFile().delete()) {
            subtract(diskBytes(length));
        }
    }
}
