package io.ticklake.importer.internal.unpack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** One unpacked file. It can be read once, as a {@link #stream()} or as a {@link #blob()}. Not thread-safe. */
public final class Member {
    /** Receipts hold a checksum of this many bytes, so it cannot change. */
    public static final int HEAD_BYTES = 16 << 10;

    private final String name;
    private final byte[] head;
    private final Path tempDir;
    private final boolean plain;
    private InputStream bytes;
    private @Nullable Blob blob;

    /** {@code plainFile} holds the same bytes if they are a local file that needed no unpacking. */
    Member(String name, byte[] head, InputStream bytes, @Nullable Blob plainFile, Path tempDir) {
        this.name = name;
        this.head = head;
        this.bytes = bytes;
        this.blob = plainFile;
        this.plain = plainFile != null;
        this.tempDir = tempDir;
    }

    /** What follows the input's name: empty, or {@code /a.csv} for an entry, or {@code /inner.zip/a.csv}. */
    public String name() {
        return name;
    }

    /** The first {@link #HEAD_BYTES}, or all if there are fewer. They must not be changed. */
    public byte[] head() {
        return head;
    }

    /** Whether the bytes start with these, each character standing for one. */
    public boolean startsWith(String signature) {
        return new String(head, 0, Math.min(head.length, signature.length()), ISO_8859_1).equals(signature);
    }

    /** Whether it is a local file just as it lies on the disk. */
    public boolean isPlainFile() {
        return plain;
    }

    /** Shows all bytes to a listener as they are read, or at the latest on {@link #finish()}. Call before reading. */
    public void listen(Tap.Listener listener) {
        bytes = new Tap(bytes, listener);
    }

    /** The bytes in order. Closing the stream does not close the member. */
    public InputStream stream() {
        return CloseShieldInputStream.wrap(bytes);
    }

    /** The bytes in any order. Unless it is a plain file, this makes a temporary copy. The member closes the blob. */
    public Blob blob() throws IOException {
        if (blob == null) {
            blob = FileBlob.spool(bytes, tempDir);
        }
        return blob;
    }

    /** Reads what is left of the stream, which makes each layer of packing compare its checksum. */
    public void finish() throws IOException {
        bytes.transferTo(OutputStream.nullOutputStream());
    }

    void close() throws IOException {
        if (blob != null) {
            blob.close();
        }
    }
}
