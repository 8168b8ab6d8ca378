package io.ticklake.store.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Meter;
import io.ticklake.error.StorageException;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.Upload;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A file that is written under a hidden name beside its target, and gets its real name once it is whole and synced. */
final class StagedFile implements Upload {
    private static final Logger LOG = LoggerFactory.getLogger(StagedFile.class);
    private static final String PREFIX = ".ticklake-staged-";
    /** No live writer leaves its file untouched for this long. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    private final Path target;
    private final Path folder;
    private final Path staged;
    private final FileOutputStream out;
    private final Meter meter;
    private long bytesWritten;

    StagedFile(Path target, Meter meter, FileAttribute<?>... attributes) {
        this.target = target;
        this.folder = requireNonNull(target.getParent());
        this.staged = folder.resolve(PREFIX + UUID.randomUUID());
        this.meter = meter;
        try {
            LocalFiles.createFolder(folder);
            this.out = new FileOutputStream(Files.createFile(staged, attributes).toFile());
        } catch (IOException e) {
            throw LocalFiles.failure("write", target, e);
        }
    }

    /** Where it lies until it is finished. */
    Path path() {
        return staged;
    }

    static boolean isStaged(String fileName) {
        return fileName.startsWith(PREFIX);
    }

    /** Removes what killed writers left in a folder. Listings hide those files, so nothing else would. */
    static void removeAbandoned(Path folder) {
        long cutoffMillis = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
        String[] names = folder.toFile().list((parent, name) -> isStaged(name));
        for (String name : names == null ? new String[0] : names) {
            Path file = folder.resolve(name);
            if (file.toFile().lastModified() < cutoffMillis) {
                remove(file);
            }
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            for (int done = 0; done < length; ) {
                int step = Math.min(LocalFiles.TRANSFER_BYTES, length - done);
                out.write(bytes, offset + done, step);
                done += step;
            }
            bytesWritten += length;
        } catch (IOException e) {
            throw LocalFiles.failure("write", target, e);
        }
    }

    @Override
    public void finish() {
        seal();
        try {
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            LocalFiles.syncFolder(folder);
        } catch (IOException e) {
            throw LocalFiles.failure("write", target, e);
        }
    }

    /** Takes the target's name only if it is free. A hard link does that in one step, which no kind of move does. */
    PutOutcome finishIfAbsent() {
        seal();
        try {
            Files.createLink(target, staged);
        } catch (FileAlreadyExistsException e) {
            return PutOutcome.EXISTS;
        } catch (IOException | UnsupportedOperationException e) {
            if (Files.exists(target)) {
                return PutOutcome.UNKNOWN; // NFS can report a failure for a link that it made.
            }
            throw new StorageException(
                    "Cannot create " + target + " as a hard link: " + LocalFiles.reason(e)
                            + ". Commits need a file system with hard links, which FAT, exFAT and many network mounts lack",
                    false,
                    e);
        }
        try {
            LocalFiles.syncFolder(folder);
            return PutOutcome.CREATED;
        } catch (IOException e) {
            LOG.warn("Created {}, but could not make that durable", target, e);
            return PutOutcome.UNKNOWN;
        }
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            LOG.debug("Could not close {}", staged, e);
        }
        remove(staged);
    }

    private void seal() {
        meter.countPut(bytesWritten);
        try (out) {
            out.getFD().sync();
        } catch (IOException e) {
            throw LocalFiles.failure("write", target, e);
        }
    }

    private static void remove(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LOG.warn("Could not remove the unfinished file {}", file, e);
        }
    }
}
