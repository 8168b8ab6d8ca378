package io.ticklake.importer.internal.unpack;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.function.LongConsumer;

/** Bytes that can be read in any order: a file, or an object in a bucket. */
public interface Blob extends Closeable {
    long size();

    /** Reads exactly {@code length} bytes from {@code offset} into {@code target} at {@code at}. */
    void read(long offset, byte[] target, int at, int length) throws IOException;

    /** Whether each read is a request, so that few large reads are better than many small ones. */
    default boolean isRemote() {
        return false;
    }

    @Override
    default void close() throws IOException {}

    /** A buffered reader with its own position. Closing it leaves the blob open. */
    default SeekableByteChannel channel() {
        return new BlobChannel(this);
    }

    /** All bytes in order. Closing the stream leaves the blob open. */
    default InputStream stream() {
        return Channels.newInputStream(channel());
    }

    /** The same bytes, which tell a listener the length of each read. Closing the result leaves this blob open. */
    default Blob observed(LongConsumer listener) {
        Blob whole = this;
        return new Blob() {
            @Override
            public long size() {
                return whole.size();
            }

            @Override
            public void read(long offset, byte[] target, int at, int length) throws IOException {
                listener.accept(length);
                whole.read(offset, target, at, length);
            }

            @Override
            public boolean isRemote() {
                return whole.isRemote();
            }
        };
    }
}
