package io.ticklake.importer.internal.unpack;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ticklake.error.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A local file. Several threads may read it at once. */
public final class FileBlob implements Blob {
    /** The JDK reads through a native buffer of the read's size, which each thread then keeps. */
    private static final int STEP_BYTES = 256 << 10;

    private final FileChannel file;
    private long size;

    private FileBlob(FileChannel file, long size) {
        this.file = file;
        this.size = size;
    }

    /** The first {@code size} bytes of a file. */
    public static FileBlob open(Path path, long size) throws IOException {
        return new FileBlob(FileChannel.open(path), size);
    }

    /**
     * Copies a stream to a temporary file that only its owner can read. Except on Windows the file has no name once it
     * is open, so not even a killed process leaves it behind.
     */
    public static FileBlob spool(InputStream bytes, Path folder) throws IOException {
        FileBlob copy;
        try {
            Path file = Files.createTempFile(
                    Files.isDirectory(folder) ? folder : Files.createDirectories(folder), "ticklake-input-", "");
            copy = new FileBlob(FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE), 0);
        } catch (IOException e) {
            throw cannotSpool(folder, e);
        }
        try {
            byte[] buffer = new byte[STEP_BYTES];
            for (int count; (count = bytes.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                copy.append(ByteBuffer.wrap(buffer, 0, count), folder);
            }
            return copy;
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void read(long offset, byte[] target, int at, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count =
                    file.read(ByteBuffer.wrap(target, at + done, Math.min(STEP_BYTES, length - done)), offset + done);
            if (count < 0) {
                throw new EOFException("it ends at byte " + (offset + done));
            }
            done += count;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void append(ByteBuffer bytes, Path folder) {
        try {
            while (bytes.hasRemaining()) {
                size += file.write(bytes);
            }
        } catch (IOException e) {
            throw cannotSpool(folder, e);
        }
    }

    private static StorageException cannotSpool(Path folder, IOException cause) {
        return new StorageException(
                "it needs a temporary copy, which cannot be written to " + folder + " (" + cause
                        + "); choose another folder with LakeOptions.tempDir or --temp-dir",
                false,
                cause);
    }
}
