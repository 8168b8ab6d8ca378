package io.ticklake.engine.internal.live;

import io.ticklake.store.internal.PrivateFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Where the bytes of one {@link JournalFile} are kept. One thread may write while another reads. */
interface JournalBytes {
    long length() throws IOException;

    /** Hands the bytes to the operating system, so that they outlive this process. */
    void write(long offset, byte[] bytes, int length) throws IOException;

    void read(long offset, byte[] target, int targetOffset, int length) throws IOException;

    void truncate(long length) throws IOException;

    /** Makes the bytes outlive a power cut. */
    void sync() throws IOException;

    /** Notes how far the file is committed. The log says so too, but only for as long as its table exists. */
    void noteCommitted(long offset) throws IOException;

    /** The offset that was last noted, or 0. */
    long notedCommitted() throws IOException;

    /** Keeps a copy for a person to look at, and returns where. */
    String keepCopy() throws IOException;

    void close() throws IOException;

    void delete() throws IOException;

    /** A file. It is not opened as a channel, which an interrupt of the feed's thread would close. */
    final class OnDisk implements JournalBytes {
        private final Path path;
        private final Path note;
        private final RandomAccessFile file;

        /** The file's pointer, or -1 if it is unknown. Knowing it saves each write a system call. */
        private long pointer = -1;

        OnDisk(Path path) throws IOException {
            this.path = path;
            note = path.resolveSibling(path.getFileName() + ".committed");
            file = new RandomAccessFile(path.toFile(), "rw");
        }

        @Override
        public long length() throws IOException {
            return file.length();
        }

        @Override
        public synchronized void write(long offset, byte[] bytes, int length) throws IOException {
            if (pointer != offset) {
                file.seek(offset);
            }
            pointer = -1;
            file.write(bytes, 0, length);
            pointer = offset + length;
        }

        @Override
        public synchronized void read(long offset, byte[] target, int targetOffset, int length) throws IOException {
            pointer = -1;
            file.seek(offset);
            file.readFully(target, targetOffset, length);
        }

        @Override
        public synchronized void truncate(long length) throws IOException {
            pointer = -1;
            file.setLength(length);
        }

        @Override
        public void sync() throws IOException {
            file.getFD().sync();
        }

        @Override
        public void noteCommitted(long offset) throws IOException {
            if (!Files.exists(note)) {
                PrivateFiles.createFile(note);
            }
            try (RandomAccessFile out = new RandomAccessFile(note.toFile(), "rw")) {
                // Twice, so that a damaged note counts as none.
                out.write(ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(offset)
                        .putLong(~offset)
                        .array());
            }
        }

        @Override
        public long notedCommitted() throws IOException {
            ByteBuffer noted = ByteBuffer.wrap(Files.exists(note) ? Files.readAllBytes(note) : new byte[0]);
            return noted.limit() == 2 * Long.BYTES && noted.getLong(0) == ~noted.getLong(Long.BYTES)
                    ? noted.getLong(0)
                    : 0;
        }

        @Override
        public String keepCopy() throws IOException {
            Path copy = path.resolveSibling(
                    path.getFileName() + "." + Files.getLastModifiedTime(path).toMillis() + ".damaged");
            return Files.copy(path, copy, StandardCopyOption.REPLACE_EXISTING).toString();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }

        @Override
        public void delete() throws IOException {
            close();
            Files.deleteIfExists(note);
            Files.deleteIfExists(path);
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    /** Blocks on the heap, for a writer without a journal on disk. */
    final class InMemory implements JournalBytes {
        private static final int BLOCK_BYTES = 1 << 16;

        private final List<byte[]> blocks = new ArrayList<>();
        private long length;

        @Override
        public synchronized long length() {
            return length;
        }

        @Override
        public synchronized void write(long offset, byte[] bytes, int count) {
            while ((long) blocks.size() * BLOCK_BYTES < offset + count) {
                blocks.add(new byte[BLOCK_BYTES]);
            }
            for (int done = 0, step; done < count; done += step) {
                int within = (int) ((offset + done) % BLOCK_BYTES);
                step = Math.min(count - done, BLOCK_BYTES - within);
                System.arraycopy(bytes, done, blockAt(offset + done), within, step);
            }
            length = offset + count;
        }

        @Override
        public synchronized void read(long offset, byte[] target, int targetOffset, int count) {
            for (int done = 0, step; done < count; done += step) {
                int within = (int) ((offset + done) % BLOCK_BYTES);
                step = Math.min(count - done, BLOCK_BYTES - within);
                System.arraycopy(blockAt(offset + done), within, target, targetOffset + done, step);
            }
        }

        @Override
        public synchronized void truncate(long shorter) {
            length = shorter;
        }

        @Override
        public void sync() {}

        @Override
        public void noteCommitted(long offset) {}

        @Override
        public long notedCommitted() {
            return 0;
        }

        @Override
        public String keepCopy() {
            return "no file";
        }

        @Override
        public void close() {}

        @Override
        public synchronized void delete() {
            blocks.clear();
        }

        @Override
        public String toString() {
            return "the journal in memory";
        }

        private byte[] blockAt(long offset) {
            return blocks.get((int) (offset / BLOCK_BYTES));
        }
    }
}
