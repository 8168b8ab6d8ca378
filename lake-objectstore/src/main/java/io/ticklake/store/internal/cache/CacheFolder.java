package io.ticklake.store.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.store.internal.LocalFiles;
import io.ticklake.store.internal.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;

/**
 * Keeps the entries of all processes within one cap. Readers take no lock, as an entry appears by rename. Writers take
 * turns under a lock on a ledger of the bytes in use. The ledger is raised before an entry is written, so a crash can
 * only leave it too high, which the next eviction corrects.
 */
final class CacheFolder {
    private record Used(Entry entry, long lastUseMillis) {}

    private final Path root;
    private final long maxBytes;
    /**
     * A file lock belongs to the process, and closing any handle on the file drops it. So all caches on one folder in
     * this JVM must take turns before they open the ledger, and the interned path is the one object that they share.
     */
    private final Object turn;

    CacheFolder(Path folder, long maxBytes) {
        if (maxBytes <= 0) {
            throw new InvalidInputException("The cache's size must be above zero, not " + maxBytes);
        }
        try {
            // A folder of its own, so that eviction can never meet a user's files.
            this.root = PrivateFiles.claimFolder(folder.resolve("ticklake-cache-v1"));
        } catch (IOException e) {
            throw new StorageException(
                    "Cannot keep a cache in " + folder + " (" + LocalFiles.reason(e)
                            + "): it must be a folder that can be written, and that no other user keeps a cache in",
                    false,
                    e);
        }
        this.maxBytes = maxBytes;
        this.turn = root.toString().intern();
    }

    /**
     * The folder for the entries of one of the objects that have been at a location. Entries that are known by their
     * location alone, as the first release's are, lie in other folders: they are never found, and in time evicted.
     */
    Path homeOf(String location, String identity) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest((location + '\0' + identity).getBytes(UTF_8));
            return root.resolve(HexFormat.of().formatHex(hash, 0, 16));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    void add(Entry entry, byte[] bytes, int offset) throws IOException {
        if (entry.diskBytes() > maxBytes) {
            return;
        }
        synchronized (turn) {
            Path ledgerFile =
                    PrivateFiles.createFile(PrivateFiles.createFolders(root).resolve("ledger"));
            try (RandomAccessFile ledger = new RandomAccessFile(ledgerFile.toFile(), "rw")) {
                ledger.getChannel().lock(); // Released when the ledger is closed.
                long used = ledger.length() == Long.BYTES ? ledger.readLong() : -1;
                if (used < 0 || used > maxBytes - entry.diskBytes()) {
                    // An eighth to spare, so that the folder is not walked for every entry.
                    used = evictDownTo(maxBytes - Math.max(maxBytes / 8, entry.diskBytes()));
                }
                ledger.seek(0);
                ledger.write(ByteBuffer.allocate(Long.BYTES)
                        .putLong(used + entry.diskBytes())
                        .array());
                Path incoming = PrivateFiles.createFile(root.resolve("incoming"));
                entry.writeTo(incoming, bytes, offset);
                PrivateFiles.createFolders(entry.home());
                Files.move(incoming, entry.file(), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    /** Drops the least recently used entries, and returns the bytes that the rest take. */
    private long evictDownTo(long targetBytes) throws IOException {
        File[] homes = root.toFile().listFiles();
        List<Used> entries = Arrays.stream(homes == null ? new File[0] : homes)
                .flatMap(home -> Entry.allIn(home.toPath()).stream())
                .map(entry -> new Used(entry, entry.file().toFile().lastModified()))
                .sorted(Comparator.comparingLong(Used::lastUseMillis))
                .toList();
        long used = entries.stream().mapToLong(each -> each.entry().diskBytes()).sum();
        for (Iterator<Used> oldestFirst = entries.iterator(); used > targetBytes; ) {
            Entry entry = oldestFirst.next().entry();
            Files.deleteIfExists(entry.file());
            entry.home().toFile().delete(); // Succeeds once it is empty.
            used -= entry.diskBytes();
        }
        return used;
    }
}
