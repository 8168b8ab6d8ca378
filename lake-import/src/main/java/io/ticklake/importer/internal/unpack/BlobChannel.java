package io.ticklake.importer.internal.unpack;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads a blob through a buffer. In a bucket the buffer doubles while reads follow each other. Not thread-safe. */
final class BlobChannel implements SeekableByteChannel {
    private static final int FIRST_READ_BYTES = 32 << 10;
    private static final int MAX_REQUEST_BYTES = 4 << 20;

    private final Blob blob;
    private byte[] buffer = {};
    private long bufferStart;
    private int buffered;
    private long position;
    private boolean open = true;

    BlobChannel(Blob blob) {
        this.blob = blob;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position >= blob.size()) {
            return -1;
        }
        int start = target.position();
        // jHDF expects a read to fill its buffer, as a file's does.
        while (target.hasRemaining() && position < blob.size()) {
            if (position < bufferStart || position >= bufferStart + buffered) {
                fill();
            }
            int count = (int) Math.min(target.remaining(), bufferStart + buffered - position);
            target.put(buffer, (int) (position - bufferStart), count);
            position += count;
        }
        return target.position() - start;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long value) throws IOException {
        if (value < 0) {
            throw new IOException("an offset of " + value);
        }
        position = value;
        return this;
    }

    @Override
    public long size() {
        return blob.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
    }

    private void fill() throws IOException {
        boolean grows = blob.isRemote() && position == bufferStart + buffered;
        int wanted = Math.max(FIRST_READ_BYTES, grows ? Math.min(2 * buffered, MAX_REQUEST_BYTES) : 0);
        // A zip's end is searched for backwards, a byte at a time, so a jump starts at a round offset.
        long start = position == bufferStart + buffered ? position : position - position % FIRST_READ_BYTES;
        int length = (int) Math.min(wanted, blob.size() - start);
        buffer = buffer.length < length ? new byte[length] : buffer;
        buffered = 0;
        blob.read(start, buffer, 0, length);
        bufferStart = start;
        buffered = length;
    }
}
