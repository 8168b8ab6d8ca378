package io.ticklake.store.internal;

import io.ticklake.error.StorageException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * File operations that an interrupt cannot break. A {@code FileChannel} closes when its thread is interrupted, and
 * keeps a direct buffer per thread as large as its largest transfer, so none is used.
 */
public final class LocalFiles {
    /** The JDK copies each transfer through native memory of its size. This much stays in the processor's cache. */
    static final int TRANSFER_BYTES = 64 << 10;

    private LocalFiles() {}

    static void read(RandomAccessFile file, long offset, int length, byte[] target, int targetOffset)
            throws IOException {
        file.seek(offset);
        for (int done = 0; done < length; ) {
            int step = Math.min(TRANSFER_BYTES, length - done);
            file.readFully(target, targetOffset + done, step);
            done += step;
        }
    }

    /** Creates a folder and its missing parents, each of them durably. */
    static void createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return;
        }
        createFolder(parent);
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw new IOException(folder + " is not a folder", e);
            }
        }
        syncFolder(parent);
    }

    /** Makes a folder's entries durable. Only POSIX systems can open a folder for that. */
    static void syncFolder(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    static StorageException failure(String action, Path path, IOException cause) {
        return new StorageException("Cannot " + action + " " + path + ": " + reason(cause), false, cause);
    }

    /** Why a file operation failed, in plain words. */
    public static String reason(Exception cause) {
        if (cause instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        if (cause instanceof NoSuchFileException gone) {
            return gone.getFile() + " does not exist";
        }
        return cause instanceof FileSystemException failed && failed.getReason() != null
                ? failed.getReason()
                : String.valueOf(cause.getMessage());
    }
}
